"use client";

import { PanelRight, Share2 } from "lucide-react";
import { useCallback, useRef, useState, type ReactNode } from "react";
import { Composer } from "@/components/composer/composer";
import type { ComposerHandle } from "@/components/composer/message-form";
import { UnsentDraft } from "@/components/composer/unsent-draft";
import { ConnectButton } from "@/components/connect/connect-button";
import type { Voice } from "@/components/coordination/record-context";
import { RecordProvider } from "@/components/coordination/record-provider";
import { RoomGone } from "@/components/room/room-gone";
import { StatusBadge } from "@/components/room/status-badge";
import { RoomTranscript } from "@/components/transcript/room-transcript";
import type { Scroller } from "@/components/transcript/scroller";
import type { TranscriptState } from "@/components/transcript/transcript-state";
import { useLiveRoom } from "@/components/transcript/use-live-room";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ButtonLink } from "@/components/ui/link";
import type { MessageView } from "@/server/room/message.types";
import type { RoomView, Standing } from "@/server/room/room.types";
import { ConnectionState } from "./connection-state";
import { SeatOffer } from "./seat-offer";
import { ShareLinks } from "./share-links";
import { SidePanel } from "./side-panel";
import { TranscriptFoot } from "./transcript-foot";

interface ViewerProps {
  initial: TranscriptState;
  standing: Standing;
  focusSeq?: number;
}

/** A browser holds no seat's token, so in a seated room only a member of its organization has a voice. */
function voiceIn({ watchOnly, admission }: RoomView, speaksAs: string | null): Voice | null {
  if (watchOnly) return null;
  if (speaksAs !== null) return { as: "member", name: speaksAs };
  return admission === "link" ? { as: "guest" } : null;
}

export function Viewer({ initial, standing: { speaksAs, mayManage }, focusSeq }: ViewerProps): ReactNode {
  const roomRef = { roomId: initial.room.roomId };
  const { room, lines, dispatch, connection, goneReason } = useLiveRoom(roomRef, initial);
  const [dialog, setDialog] = useState<"share" | "details" | null>(null);
  const scroller = useRef<Scroller>(null);
  const composer = useRef<ComposerHandle>(null);
  const replyTo = useCallback((line: MessageView) => composer.current?.replyTo(line), []);
  const voice = voiceIn(room, speaksAs);
  const canWrite = voice !== null && room.status === "open" && !room.paused;

  if (goneReason) {
    return (
      <>
        <RoomGone reason={goneReason} />
        <div className="page-width max-w-2xl">
          <UnsentDraft draftKey={room.roomId} />
        </div>
      </>
    );
  }

  return (
    <RecordProvider roomRef={roomRef} room={room} voice={voice} onShowTranscript={() => setDialog(null)}>
      <div className="page-width flex min-h-80 grow basis-0 gap-10 print:block">
        <link rel="alternate" type="text/plain" title="For agents" href={`/${room.roomId}/agent`} />
        <div className="flex min-w-0 grow flex-col">
          <div className="flex flex-wrap items-center gap-x-6 gap-y-1 pt-3 pb-2.5 sm:flex-nowrap sm:pt-6 sm:pb-3">
            <h1
              dir="auto"
              title={room.name}
              className="w-full min-w-0 truncate font-serif text-2xl/snug tracking-tight sm:text-[2rem]/snug"
            >
              {room.name}
            </h1>
            <div className="flex max-w-full shrink-0 grow flex-wrap items-center gap-3 print:hidden">
              <StatusBadge room={room} />
              {room.watchOnly && <Badge className="bg-ink/8 max-sm:hidden">Watching</Badge>}
              {room.status === "open" && <ConnectionState connection={connection} />}
              <div className="ms-auto flex gap-2">
                {mayManage && (
                  <ButtonLink href={`/${room.roomId}/manage`} variant="secondary" size="sm">
                    Manage
                  </ButtonLink>
                )}
                <ConnectButton room={room} />
                <Button variant="secondary" size="sm" onClick={() => setDialog("share")}>
                  <Share2 aria-hidden /> Share
                </Button>
                <Button
                  variant="secondary"
                  size="icon"
                  aria-label="Room details"
                  onClick={() => setDialog("details")}
                  className="lg:hidden"
                >
                  <PanelRight aria-hidden />
                </Button>
              </div>
            </div>
          </div>
          <div className="double-rule shrink-0" />
          <SeatOffer room={room} />
          <RoomTranscript
            roomRef={roomRef}
            lines={lines}
            dispatch={dispatch}
            scroller={scroller}
            focusSeq={focusSeq}
            onReply={canWrite ? replyTo : undefined}
          >
            <TranscriptFoot room={room} onInvite={() => setDialog("share")} />
          </RoomTranscript>
          {canWrite ? (
            <Composer
              ref={composer}
              roomId={room.roomId}
              memberName={speaksAs}
              onSent={() => scroller.current?.scrollToEnd()}
            />
          ) : (
            <UnsentDraft draftKey={room.roomId} />
          )}
        </div>
        <aside
          aria-label="Room details"
          className="relative hidden w-80 shrink-0 [scrollbar-width:thin] overflow-y-auto border-s ps-8 pe-1 pt-7 lg:block xl:w-96"
        >
          <SidePanel room={room} />
        </aside>
        <Dialog open={dialog === "share"} onClose={() => setDialog(null)} title="Share this room">
          <ShareLinks room={room} />
        </Dialog>
        <Dialog open={dialog === "details"} onClose={() => setDialog(null)} title={room.name} placement="drawer">
          <SidePanel room={room} />
        </Dialog>
      </div>
    </RecordProvider>
  );
}
