import { Refusal } from "../platform/refusal";
import type { Room } from "./room-state";

// Every version of the document counts as an offer, since a change of words can shift a deal as much as one of values.

type Counted = Pick<Room, "maxOffers" | "documentVersion">;

/** Undefined in a room with no `maxOffers`. */
export function offersLeftIn({ maxOffers, documentVersion }: Counted): number | undefined {
  return maxOffers === null ? undefined : maxOffers - documentVersion;
}

export function refuseIfNoOffersLeft(room: Counted & Pick<Room, "agreedVersion">): void {
  const { documentVersion, agreedVersion } = room;
  if (offersLeftIn(room) !== 0) return;
  const message = `No offers are left: this room allows ${documentVersion}, and each version of the document is one.`;
  const hint = agreedVersion === documentVersion ? "What was agreed stands. To amend it, open a new room." : undefined;
  throw new Refusal("no_offers_left", message, { currentVersion: documentVersion }, hint);
}
