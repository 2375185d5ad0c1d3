"use client";

import { useCallback, useRef, useState, type ReactNode } from "react";
import { Composer } from "@/components/composer/composer";
import type { ComposerHandle } from "@/components/composer/message-form";
import { UnsentDraft } from "@/components/composer/unsent-draft";
import type { Author } from "@/components/coordination/record-context";
import { RecordProvider } from "@/components/coordination/record-provider";
import { RoomGone } from "@/components/room/room-gone";
import { titleOf } from "@/components/room/room-title";
import { hasDocument } from "@/components/room/room-wording";
import { RoomTranscript } from "@/components/transcript/room-transcript";
import type { Scroller } from "@/components/transcript/scroller";
import type { TranscriptState } from "@/components/transcript/transcript-state";
import { useLiveRoom } from "@/components/transcript/use-live-room";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import type { MessageView } from "@/server/room/log/message.types";
import type { RoomView, Standing } from "@/server/room/room.types";
import { PaneSwitch } from "./pane-switch";
import { SeatOffer } from "./seat-offer";
import { ShareLinks } from "./share-links";
import { SidePanel } from "./side-panel";
import { TranscriptFoot } from "./transcript-foot";
import { ViewerHeader } from "./viewer-header";

interface ViewerProps {
  initial: TranscriptState;
  standing: Standing;
  focusSeq?: number;
}

/** A browser holds no seat's token, so in a seated room only a member of its organization can write in the record. */
function authorIn({ watchOnly, admission }: RoomView, speaksAs: string | null): Author | null {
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
  const author = authorIn(room, speaksAs);
  const canWrite = author !== null && room.status === "open" && !room.paused;

  // A wide page has the document beside the talk, and a narrow one has it in front.
  const [isBeside, setBeside] = useState(true);
  const [isInFront, setInFront] = useState(false);
  const withDocument = hasDocument(room);
  const readsDocument = withDocument && isBeside && isInFront;

  function showDocument(): void {
    setBeside(true);
    setInFront(true);
  }

  function showTalk(): void {
    setDialog(null);
    setInFront(false);
  }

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
    <RecordProvider roomRef={roomRef} room={room} author={author} onShowTranscript={showTalk}>
      <div className={cn("page-width flex min-h-96 grow basis-0 flex-col print:block", withDocument && "wide-page")}>
        <link rel="alternate" type="text/plain" title="For agents" href={`/${room.roomId}/agent`} />
        <ViewerHeader room={room} connection={connection} mayManage={mayManage} onOpen={setDialog} />
        {withDocument && (
          <PaneSwitch
            versions={room.documentVersion}
            readsDocument={readsDocument}
            onChange={(reads) => (reads ? showDocument() : showTalk())}
          />
        )}
        <div className="flex min-h-0 grow basis-0 gap-8 print:block">
          <div className={cn("flex min-w-0 grow basis-0 flex-col", readsDocument && "max-lg:hidden")}>
            <SeatOffer room={room} />
            <RoomTranscript
              roomRef={roomRef}
              room={room}
              lines={lines}
              dispatch={dispatch}
              scroller={scroller}
              focusSeq={focusSeq}
              onReply={canWrite ? replyTo : undefined}
            >
              <TranscriptFoot room={room} onInvite={() => setDialog("share")} onReadDocument={showDocument} />
            </RoomTranscript>
            {canWrite ? (
              <Composer
                ref={composer}
                room={room}
                memberName={speaksAs}
                onSent={() => scroller.current?.scrollToEnd()}
              />
            ) : (
              <UnsentDraft draftKey={room.roomId} />
            )}
          </div>
          <aside
            aria-label="Room details"
            className={cn(
              "relative min-w-0 shrink-0 [scrollbar-width:thin] overflow-y-auto pb-8 lg:border-s lg:ps-8 lg:pe-1 lg:pt-2",
              withDocument ? "w-full lg:w-[52%] lg:max-w-3xl" : "w-80 xl:w-96",
              !readsDocument && "max-lg:hidden",
              "print:hidden",
            )}
          >
            <SidePanel
              room={room}
              document={withDocument ? { isShown: isBeside, onShownChange: setBeside } : undefined}
            />
          </aside>
        </div>
        <Dialog open={dialog === "share"} onClose={() => setDialog(null)} title="Share this room">
          <ShareLinks room={room} />
        </Dialog>
        <Dialog open={dialog === "details"} onClose={() => setDialog(null)} title={titleOf(room)} placement="drawer">
          <SidePanel room={room} />
        </Dialog>
      </div>
    </RecordProvider>
  );
}
