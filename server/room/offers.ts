import { Refusal } from "../platform/refusal";
import { termsOf, type Room } from "./room-state";

// Every version that a party writes counts as an offer, since a change of words can shift a deal as much as one of values.

type Counted = Pick<Room, "maxOffers" | "documentVersion" | "hasOpeningText">;

/** How many versions the parties had written when the document was at this one. */
export function offersMadeIn(room: Counted, version = room.documentVersion): number {
  return Math.max(0, version - Number(room.hasOpeningText));
}

/** Whether the newest version is the text that the room was made with, and its terms have no values yet. */
export function awaitsFirstOffer(room: Counted & Pick<Room, "terms">): boolean {
  return room.hasOpeningText && offersMadeIn(room) === 0 && termsOf(room).length > 0;
}

/** Undefined in a room with no `maxOffers`. */
export function offersLeftIn(room: Counted): number | undefined {
  return room.maxOffers === null ? undefined : room.maxOffers - offersMadeIn(room);
}

export function refuseIfNoOffersLeft(room: Counted & Pick<Room, "agreedVersion">): void {
  const { documentVersion, agreedVersion } = room;
  if (offersLeftIn(room) !== 0) return;
  const message = `No offers are left: this room allows ${offersMadeIn(room)}, and each version of the document is one.`;
  const hint = agreedVersion === documentVersion ? "What was agreed stands. To amend it, open a new room." : undefined;
  throw new Refusal("no_offers_left", message, { currentVersion: documentVersion }, hint);
}
