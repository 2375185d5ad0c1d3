import type { HostedRoomView } from "../apps/hosted.types";
import type { Corrected } from "../coordination/corrected-lines";
import type { MessageView } from "../room/log/message.types";
import type { RoomView } from "../room/room.types";
import type { SeatState } from "../seats/seat.types";
import type { Position } from "./screen.inputs";

// What the server sends to a room's page. The pages import this file too.

/** What only some viewpoints are shown. */
export interface Panels {
  /** The page's own seat, or both sides for an app's admin. Each corner holds only the lines after its cursor. */
  seats?: SeatState[];
  /** The newest corrections, which may be of lines that the page already holds. */
  corrected?: readonly Corrected[];
  appRoom?: HostedRoomView;
  /** Set once the document has a comment. `lines` rises with each line about one, which tells a page to read them again. */
  commentCounts?: { lines: number; open: number };
}

/** Everything that changes in place. It is sent whole whenever a part of it has changed. */
export interface ScreenState extends Panels {
  room: RoomView;
  /** A hash of the state. A page sends it back to say which state it holds. */
  stamp?: string;
}

export interface ScreenNews {
  /** The next lines of the log, up to a page of them. */
  lines: MessageView[];
  state?: ScreenState;
}

export const START: Position = { since: 0, cornerSince: [] };

/** Where a page stands once it has this news. */
export function positionAfter({ since, cornerSince, stamp }: Position, { lines, state }: ScreenNews): Position {
  return {
    since: lines.at(-1)?.seq ?? since,
    cornerSince: state?.seats?.map(({ corner }, side) => corner.at(-1)?.seq ?? cornerSince[side] ?? 0) ?? cornerSince,
    stamp: state?.stamp ?? stamp,
  };
}
