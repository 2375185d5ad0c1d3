import type { MessageView } from "@/server/room/log/message.types";
import type { RoomView } from "@/server/room/room.types";

export interface TranscriptState {
  room: RoomView;
  /** In order and without repeats. What has not been loaded shows as a jump in `seq`. */
  lines: MessageView[];
}

export type TranscriptAction =
  | { type: "room"; room: RoomView }
  | { type: "lines"; lines: MessageView[] }
  | { type: "trim"; keep: number }
  | { type: "coordination"; cursor: number };

/** The stream reports a room's counters only now and then, so lines newer than its last report move them on. */
function countNewerLines(room: RoomView, lines: MessageView[]): RoomView {
  const newer = lines.filter((line) => line.seq > room.latestSeq);
  const newest = newer.at(-1);
  if (!newest) return room;
  return {
    ...room,
    latestSeq: newest.seq,
    lastActivityAt: newest.createdAt,
    messageCount: room.messageCount + newer.filter((line) => line.kind === "message").length,
  };
}

function merge(held: MessageView[], arrived: MessageView[]): MessageView[] {
  // Held lines win, so that their rows are not drawn again.
  const bySeq = new Map([...arrived, ...held].map((line) => [line.seq, line]));
  return bySeq.size === held.length ? held : [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}

/** Takes room reports and lines in any order, and any number of times. */
export function transcriptReducer(state: TranscriptState, action: TranscriptAction): TranscriptState {
  switch (action.type) {
    case "room":
      return { ...state, room: countNewerLines(action.room, state.lines) };
    case "lines": {
      const lines = merge(state.lines, action.lines);
      return lines === state.lines ? state : { lines, room: countNewerLines(state.room, lines) };
    }
    case "coordination":
      return { ...state, room: { ...state.room, coordinationCursor: action.cursor } };
    case "trim":
      return { ...state, lines: state.lines.slice(-action.keep) };
  }
}
