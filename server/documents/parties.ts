import type { Transaction } from "../platform/database/database";
import type { Approval } from "../platform/database/generated/client";
import { nameKeyOf, OWNER_NAME } from "../platform/names";
import { attachmentsIn } from "../room/log/attachments";
import type { Party } from "../room/log/line-events";
import { awaitsFirstOffer } from "../room/offers";
import { lacksAddress } from "../room/participants/required-address";
import { requires } from "../room/requirements";
import { seatedIn, seatWithId, type Participant, type RoomState } from "../room/room-state";
import type { VersionSummary } from "./document.types";
import { currentFacts, type VersionFacts } from "./versions";
import { valuesOf } from "./wording";

/** Returns a version's parties. A seat stays a party after it leaves or is removed. */
export function partiesOf(room: RoomState, { partyIds }: Pick<VersionFacts, "partyIds">): Participant[] {
  const named = new Set(partyIds);
  return seatedIn(room).filter(({ id, kind }) => (named.size > 0 ? named.has(id) : kind !== "alias"));
}

/** Caches each roster's freed names, because a roster may have thousands of entries. */
const freedByRoster = new WeakMap<RoomState["participants"], Participant[]>();

/** The owner can free a name for anyone to take. A later holder gets a number, so that it cannot pose as the first. */
export function partyNameOf({ participants }: RoomState, { name, position }: Participant): string {
  const key = nameKeyOf(name);
  const freed = freedByRoster.get(participants) ?? participants.filter(({ nameKey }) => nameKey === null);
  freedByRoster.set(participants, freed);
  const earlier = freed.filter((each) => each.position < position && nameKeyOf(each.name) === key);
  return earlier.length === 0 ? name : `${name} (holder ${earlier.length + 1} of this name)`;
}

/** The version that a room was made with goes under the owner's name, which no participant can take. */
export function authorNameOf(room: RoomState, authorId: string | null): string {
  return authorId ? partyNameOf(room, seatWithId(room, authorId)) : OWNER_NAME;
}

export function partyOf(room: RoomState, seat: Participant): Party {
  return { id: seat.id, name: partyNameOf(room, seat) };
}

export function approvalBy({ approvals }: VersionFacts, { id }: Pick<Participant, "id">): Approval | undefined {
  return approvals.find(({ participantId }) => participantId === id);
}

export function hasApproved(facts: VersionFacts, party: Pick<Participant, "id">): boolean {
  return approvalBy(facts, party) !== undefined;
}

/** Whether the room requires every seat, and one is empty or its holder is no party to this version. */
export function missesRequiredSeat(room: RoomState, facts: Pick<VersionFacts, "partyIds">): boolean {
  if (!requires(room, "all_seats")) return false;
  return partiesOf(room, facts).filter(({ leftAt }) => !leftAt).length < (room.maxParticipants ?? 0);
}

function unmetBy(room: RoomState, facts: VersionFacts): VersionSummary["unmet"] {
  const unmet: VersionSummary["unmet"] = missesRequiredSeat(room, facts) ? ["all_seats"] : [];
  if (partiesOf(room, facts).some((party) => lacksAddress(room, party) && !hasApproved(facts, party)))
    unmet.push("email");
  return unmet.length > 0 ? unmet : undefined;
}

export function summaryOf(room: RoomState, facts: VersionFacts): VersionSummary {
  const { version, sha256, note, authorId, agreedAt, declinedIds } = facts;
  const isOpen = version === room.documentVersion && !agreedAt;
  return {
    version,
    sha256,
    author: authorNameOf(room, authorId),
    authorId,
    note,
    values: valuesOf(room, facts),
    files: attachmentsIn(facts.files),
    parties: partiesOf(room, facts).map((party) => {
      const approval = approvalBy(facts, party);
      return {
        ...partyOf(room, party),
        approved: approval !== undefined,
        declined: declinedIds.includes(party.id) || undefined,
        domain: (approval ?? party).domain ?? undefined,
        // The open version has the seat's present key, so that a change of key changes its statement.
        fingerprint: (isOpen ? party : (approval ?? party)).keyFingerprint ?? undefined,
      };
    }),
    unmet: isOpen ? unmetBy(room, facts) : undefined,
    agreed: agreedAt !== null,
    createdAt: facts.createdAt.toISOString(),
  };
}

/** The parties who have neither approved nor declined this version. */
export function awaitedBy(room: RoomState, facts: VersionFacts): Participant[] {
  if (awaitsFirstOffer(room)) return [];
  return partiesOf(room, facts).filter((party) => !hasApproved(facts, party) && !facts.declinedIds.includes(party.id));
}

/** Returns the parties who have neither approved nor declined the newest version. */
export async function awaitedIn(db: Transaction, room: RoomState): Promise<Participant[]> {
  const current = await currentFacts(db, room);
  return current ? awaitedBy(room, current) : [];
}
