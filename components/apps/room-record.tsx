import type { ReactNode } from "react";
import { Approvals } from "@/components/document/approvals";
import { ValuesList } from "@/components/document/values-list";
import { Markdown } from "@/components/markdown/markdown";
import { Transcript } from "@/components/transcript/transcript";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { HostedRoomView } from "@/server/apps/hosted.types";
import type { MessageView } from "@/server/room/log/message.types";

/** The talks and the document, for a member who may only read. */
export function RoomRecord({ room, lines }: { room: HostedRoomView; lines: MessageView[] }): ReactNode {
  const { document, sides, terms, stuck_detail, pending_call } = room;
  const trouble = stuck_detail ?? pending_call?.last_failure;
  return (
    <>
      {trouble && <Notice tone="caution">{trouble}</Notice>}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Card className="flex max-h-[70dvh] flex-col gap-3">
          <h3 className="font-serif text-xl">The talks</h3>
          <Transcript label="Talks" lines={lines}>
            {lines.length === 0 && <p className="text-muted text-sm">Nothing has been said yet.</p>}
          </Transcript>
        </Card>
        <Card className="flex flex-col gap-4">
          <h3 className="font-serif text-xl">The document{document && `, version ${document.version}`}</h3>
          {document ? (
            <>
              {document.values && <ValuesList values={document.values} terms={terms ?? undefined} />}
              <Markdown text={document.text} isDocument />
              <Approvals
                version={document.version}
                parties={sides.map(({ ref, name }) => ({ id: ref, name, approved: document.approvals[ref] === true }))}
              />
            </>
          ) : (
            <p className="text-muted text-sm">Nobody has written one yet.</p>
          )}
        </Card>
      </div>
    </>
  );
}
