import { tallyOf } from "./participants/tally";
import type { RoomState } from "./room-state";
import type { RoomView } from "./room.types";

/** Every report of a room's outcome uses this. Only the document is ever agreed: closing words are their voter's own. */
export function outcomeOf(room: RoomState): Pick<RoomView, "agreedBy" | "agreedVersion" | "agreement" | "agreementBy"> {
  const { agreement, agreedBy, agreedVersion } = room;
  const closer = agreement === null ? undefined : tallyOf(room).summaries.findLast(({ standing }) => standing);
  return { agreedBy, agreedVersion: agreedVersion ?? undefined, agreement, agreementBy: closer?.displayName };
}
