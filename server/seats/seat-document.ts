import type { Mandate } from "../agents/bargainer/mandate";
import { EVERYONE, requiredPartiesIn } from "../documents/choose-parties";
import { knownVersionOf } from "../documents/known-versions";
import { DOCUMENT_LIMITS } from "../documents/limits";
import { hasApproved, partiesOf, partyOf, summaryOf } from "../documents/parties";
import { currentFacts, type VersionFacts } from "../documents/versions";
import { valuesOf } from "../documents/wording";
import type { Transaction } from "../platform/database/database";
import { linkIsAgents } from "../room/access/seat-keys";
import { awaitsFirstOffer } from "../room/offers";
import { termsOf, type Participant, type RoomState } from "../room/room-state";
import { pastLimitsOf } from "./past-limits";
import type { PossibleParty, SeatState } from "./seat.types";

// The document as one seat's person must see it before approving.

export type SeatDocument = Pick<
  SeatState,
  "document" | "awaitsMyApproval" | "hasMandate" | "mandate" | "pastLimits" | "knownVersion" | "possibleParties"
>;

/** A link room may have thousands of names, so the list is cut short. Required and present parties are kept first. */
function possiblePartiesOf(room: RoomState, current: VersionFacts | null, required: Participant[]): PossibleParty[] {
  const parties = current?.partyIds.length ? partiesOf(room, current) : [];
  const likeliest = [...new Set([...required, ...parties, ...partiesOf(room, EVERYONE)])].slice(
    0,
    2 * DOCUMENT_LIMITS.parties,
  );
  return likeliest
    .sort((one, other) => one.position - other.position)
    .map((each) => ({ ...partyOf(room, each), active: !each.leftAt, required: required.includes(each) }));
}

export async function seatDocumentOf(
  db: Transaction,
  room: RoomState,
  seat: Participant,
  mandate: Mandate | null,
): Promise<SeatDocument> {
  const current = await currentFacts(db, room);
  const isParty = current !== null && partiesOf(room, current).includes(seat);
  const shown = linkIsAgents(seat) ? null : mandate;
  return {
    document: current && summaryOf(room, current),
    awaitsMyApproval:
      isParty && !hasApproved(current, seat) && !room.closedAt && !seat.leftAt && !awaitsFirstOffer(room),
    hasMandate: mandate !== null,
    mandate: shown,
    pastLimits: pastLimitsOf(termsOf(room), shown, current && valuesOf(room, current)),
    knownVersion: await knownVersionOf(db, room, seat),
    possibleParties: possiblePartiesOf(room, current, await requiredPartiesIn(db, room)),
  };
}
