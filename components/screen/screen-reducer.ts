import type { MessageView } from "@/server/room/log/message.types";
import type { RoomView } from "@/server/room/room.types";
import type { ScreenState } from "@/server/screen/screen-news";

/** All that a room's page holds. */
export interface Shown extends ScreenState {
  /** In order and without repeats. What has not been loaded shows as a jump in `seq`. */
  lines: MessageView[];
}

export type ScreenAction =
  | ({ type: "room" } & ScreenState)
  | { type: "lines"; lines: MessageView[] }
  | { type: "trim"; keep: number };

/** The server does not resend the room for each line, so the page counts the lines that are newer than its copy. */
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

function merge<Line extends { seq: number }>(held: Line[], arrived: Line[]): Line[] {
  // Held lines win, so that their rows are not drawn again.
  const bySeq = new Map([...arrived, ...held].map((line) => [line.seq, line]));
  return bySeq.size === held.length ? held : [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}

/** A line with no new correction stays the same object, so it is not drawn again. */
function withLateCorrections(lines: MessageView[], corrected: ScreenState["corrected"]): MessageView[] {
  if (!corrected?.length) return lines;
  const byId = new Map(corrected.map(({ id, corrections }) => [id, corrections]));
  return lines.map((line) => {
    const corrections = byId.get(line.id);
    return corrections && corrections.length !== line.corrections?.length ? { ...line, corrections } : line;
  });
}

/** Takes the room's state and its lines in any order, and any number of times. */
export function screenReducer(shown: Shown, action: ScreenAction): Shown {
  switch (action.type) {
    case "room": {
      // The state is kept whole, so a new panel needs no code here.
      const { type, ...state } = action;
      return {
        ...state,
        room: countNewerLines(state.room, shown.lines),
        lines: withLateCorrections(shown.lines, state.corrected),
        seats: state.seats?.map((seat, side) => ({
          ...seat,
          corner: merge(shown.seats?.[side]?.corner ?? [], seat.corner),
        })),
      };
    }
    case "lines": {
      const lines = merge(shown.lines, action.lines);
      return lines === shown.lines ? shown : { ...shown, lines, room: countNewerLines(shown.room, lines) };
    }
    case "trim":
      return { ...shown, lines: shown.lines.slice(-action.keep) };
  }
}
