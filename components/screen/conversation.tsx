"use client";

import { use, useCallback, useMemo, useRef, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { Composer, mayWrite } from "@/components/composer/composer";
import type { ComposerHandle } from "@/components/composer/message-form";
import { RecordContext } from "@/components/coordination/record-context";
import { GapRow } from "@/components/transcript/gap-row";
import { ReadBy } from "@/components/transcript/read-by";
import type { Scroller } from "@/components/transcript/scroller";
import { Transcript } from "@/components/transcript/transcript";
import { TranscriptTools } from "@/components/transcript/transcript-tools";
import { useMarkedLine } from "@/components/transcript/use-marked-line";
import { useUnread } from "@/components/transcript/use-unread";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { MessageView } from "@/server/room/log/message.types";
import type { ParticipantView } from "@/server/room/room.types";
import { useScreen } from "./room-screen";

/** A page left open on a busy room drops its oldest lines, which can be loaded again. */
const FOLLOWED_LINES = 500;

/** This box is only as tall as its lines, so the last of them must be laid out even while out of sight. */
const SEAT_BOX =
  "flex max-h-[60dvh] flex-col print:max-h-none [&_[data-line-batch]:last-child]:[content-visibility:visible]!";

interface ConversationProps {
  /** The seat to speak for. A seat's transcript holds every line, with no links or buttons beside them. */
  seat?: ParticipantView;
  /** The line to open at, instead of the end. */
  focusSeq?: number;
  /** What follows the last line. */
  children: ReactNode;
}

/** A room's transcript with its search, and under it the composer that the role may use. */
export function Conversation({ seat, focusSeq, children }: ConversationProps): ReactNode {
  const { role, room, lines, dispatch } = useScreen();
  const { roomId } = room;
  const isOwner = role.kind === "owner";
  const roomRef = { roomId, manageToken: isOwner ? role.manageToken : undefined };
  const scroller = useRef<Scroller>(null);
  const composer = useRef<ComposerHandle>(null);
  const onLines = (loaded: MessageView[]): void => dispatch({ type: "lines", lines: loaded });
  const marking = useMarkedLine({ roomRef, scroller, initialSeq: focusSeq, onLines: seat ? undefined : onLines });
  const { markedSeq, mark } = marking;
  const unread = useUnread(roomRef, room.latestSeq);
  // The server does not render the owner's lines, to save its time for agents' calls.
  const showsLines = useHydrated() || !isOwner;

  const record = use(RecordContext);
  const onCite = record?.author ? record.openForm : undefined;
  const replyTo = useCallback((line: MessageView) => composer.current?.replyTo(line), []);
  const onReply = mayWrite(role, room, seat) ? replyTo : undefined;
  const actions = useMemo(() => {
    function onMark(seq: number, permalink: string): void {
      // The owner's address may be the manage link, which a line's address must not replace.
      if (!isOwner) history.replaceState(null, "", permalink);
      mark(seq);
    }
    return { roomId, onMark, onReply, onCite };
  }, [roomId, isOwner, mark, onReply, onCite]);

  const transcript = (
    <Transcript
      label={seat ? `Transcript for ${seat.displayName}` : "Transcript"}
      lines={showsLines ? lines : []}
      {...{ scroller, markedSeq }}
      actions={seat ? undefined : actions}
      firstUnread={unread?.first}
      corrections={record?.correctionsBySeq}
      gapRow={(gap) => <GapRow roomRef={roomRef} gap={gap} onLines={onLines} />}
      onFollow={() => !seat && lines.length > FOLLOWED_LINES && dispatch({ type: "trim", keep: FOLLOWED_LINES })}
    >
      <ReadBy room={room} lines={showsLines ? lines : []} />
      {children}
    </Transcript>
  );

  return (
    <>
      <TranscriptTools {...{ roomRef, room, unread }} onJump={marking.jumpTo} />
      {seat ? <div className={SEAT_BOX}>{transcript}</div> : transcript}
      <FailureNotice error={marking.error} className="my-2" />
      <Composer ref={composer} {...{ role, room, roomRef, seat }} onSent={() => scroller.current?.scrollToEnd()} />
    </>
  );
}
