"use client";

import { use, useCallback, useMemo, type Dispatch, type ReactNode, type RefObject } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { RecordContext } from "@/components/coordination/record-context";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";
import type { RoomView } from "@/server/room/room.types";
import { GapRow } from "./gap-row";
import { ReadBy } from "./read-by";
import type { Scroller } from "./scroller";
import { Transcript } from "./transcript";
import type { TranscriptAction } from "./transcript-state";
import { TranscriptTools } from "./transcript-tools";
import { useMarkedLine } from "./use-marked-line";
import { useUnread } from "./use-unread";

/** A page left open on a busy room lets go of its oldest lines, which can be loaded again. */
const FOLLOWED_LINES = 500;

interface RoomTranscriptProps {
  roomRef: RoomRef;
  room: RoomView;
  lines: MessageView[];
  dispatch: Dispatch<TranscriptAction>;
  scroller: RefObject<Scroller | null>;
  /** The line to open at, instead of the end. */
  focusSeq?: number;
  /** For a page whose own address must not give way to a clicked line’s, such as the manage link. */
  keepsAddress?: boolean;
  onReply?: (line: MessageView) => void;
  /** What follows the last line. */
  children: ReactNode;
}

/** The transcript of a room's own log: its lines can be linked to, answered and cited, and missing ones loaded. */
export function RoomTranscript(props: RoomTranscriptProps): ReactNode {
  const { roomRef, room, lines, dispatch, scroller, focusSeq, keepsAddress, onReply, children } = props;
  const onLines = (loaded: MessageView[]): void => dispatch({ type: "lines", lines: loaded });
  const { markedSeq, mark, jumpTo, error } = useMarkedLine({ roomRef, scroller, initialSeq: focusSeq, onLines });
  const unread = useUnread(roomRef, room.latestSeq);
  const onMark = useCallback(
    (seq: number, permalink: string) => {
      if (!keepsAddress) history.replaceState(null, "", permalink);
      mark(seq);
    },
    [keepsAddress, mark],
  );

  const record = use(RecordContext);
  const onCite = record?.author ? record.openForm : undefined;
  const { roomId } = roomRef;
  const actions = useMemo(() => ({ roomId, onMark, onReply, onCite }), [roomId, onMark, onReply, onCite]);

  return (
    <>
      <TranscriptTools {...{ roomRef, room, unread }} onJump={jumpTo} />
      <Transcript
        label="Transcript"
        {...{ lines, scroller, actions, markedSeq }}
        firstUnread={unread?.first}
        corrections={record?.correctionsBySeq}
        gapRow={(gap) => <GapRow roomRef={roomRef} gap={gap} onLines={onLines} />}
        onFollow={() => lines.length > FOLLOWED_LINES && dispatch({ type: "trim", keep: FOLLOWED_LINES })}
      >
        <ReadBy room={room} lines={lines} />
        {children}
      </Transcript>
      <FailureNotice error={error} className="my-2" />
    </>
  );
}
