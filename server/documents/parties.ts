import type { Transaction } from "../platform/database/database";
import { nameKeyOf, quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { attachmentsIn } from "../room/attachments";
import { LIMITS } from "../room/limits";
import { seatedIn, seatWithId, type Participant, type RoomState } from "../room/room-state";
import type { VersionSummary } from "./document.types";
import { currentFacts, type VersionFacts } from "./versions";
import { valuesOf } from "./wording";

/** Leaving or being removed does not take a seat out of them. */
export function partiesOf(room: RoomState, { partyIds }: Pick<VersionFacts, "partyIds">): Participant[] {
  const named = new Set(partyIds);
  return seatedIn(room).filter(({ id, isAlias }) => (named.size > 0 ? named.has(id) : !isAlias));
}

/** Found once for a roster, which may have thousands of parties. */
const freedByRoster = new WeakMap<RoomState["participants"], Participant[]>();

/** The owner can free a name, and anyone then take it. A later holder is numbered, so it cannot pass for the first. */
export function partyNameOf({ participants }: RoomState, { name, position }: Participant): string {
  const key = nameKeyOf(name);
  const freed = freedByRoster.get(participants) ?? participants.filter(({ nameKey }) => nameKey === null);
  freedByRoster.set(participants, freed);
  const earlier = freed.filter((each) => each.position < position && nameKeyOf(each.name) === key);
  return earlier.length === 0 ? name : `${name} (holder ${earlier.length + 1} of this name)`;
}

export function hasApproved({ approvals }: VersionFacts, { id }: Pick<Participant, "id">): boolean {
  return approvals.some(({ participantId }) => participantId === id);
}

/** The parties who have yet to approve the newest version. */
export async function awaitedIn(db: Transaction, room: RoomState): Promise<Participant[]> {
  const current = await currentFacts(db, room);
  return current ? partiesOf(room, current).filter((party) => !hasApproved(current, party)) : [];
}

export function partyIdsNamed(room: RoomState, names: string[]): string[] {
  const seats = partiesOf(room, { partyIds: [] });
  const refuse = (problem: string): never => {
    throw new Refusal("invalid_request", `\`parties\` ${problem}.`, { field: "parties" });
  };
  const ids = names.map((name) => {
    const key = nameKeyOf(name);
    const seat = seats.find(({ nameKey }) => nameKey === key);
    if (seat) return seat.id;
    const roster = seats
      .filter(({ nameKey }) => nameKey)
      .slice(0, LIMITS.seats * 2)
      .map((each) => quoted(each.name));
    return refuse(`names ${quoted(name)}, who holds no seat here. The room has ${roster.join(", ")}`);
  });
  const distinct = [...new Set(ids)];
  return distinct.length >= 2 ? distinct : refuse("must name at least two different parties");
}

export function summaryOf(room: RoomState, facts: VersionFacts): VersionSummary {
  const { version, sha256, note, approvals } = facts;
  return {
    version,
    sha256,
    author: partyNameOf(room, seatWithId(room, facts.authorId)),
    note,
    values: valuesOf(room, facts),
    files: attachmentsIn(facts.files),
    parties: partiesOf(room, facts).map((party) => {
      const { id, domain } = party;
      const approval = approvals.find(({ participantId }) => participantId === id);
      return {
        name: partyNameOf(room, party),
        approved: approval !== undefined,
        domain: (approval ? approval.domain : domain) ?? undefined,
      };
    }),
    agreed: facts.agreedAt !== null,
    createdAt: facts.createdAt.toISOString(),
  };
}
