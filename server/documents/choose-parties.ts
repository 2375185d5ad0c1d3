import type { Transaction } from "../platform/database/database";
import { quoted, quotedList } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { rulesOf } from "../room/admission";
import { LIMITS } from "../room/limits";
import { holderOf } from "../room/participants/reserved-names";
import { requires } from "../room/requirements";
import { presentIn, type Participant, type RoomState } from "../room/room-state";
import { invalidField } from "../room/terms/terms";
import { DOCUMENT_LIMITS } from "./limits";
import { partiesOf, partyNameOf } from "./parties";
import { findFacts, type VersionFacts } from "./versions";

// Chooses the parties of a new version, and checks that no required party is left out.

type PartyChoice = Pick<VersionFacts, "partyIds" | "namesParties">;

/** The default choice: everyone who has held a seat is a party, including those who join later. */
export const EVERYONE: PartyChoice = { partyIds: [], namesParties: false };

/** Returns the parties of the last agreed version. An amendment needs each of them, even one who has left. */
export async function agreedPartiesIn(db: Transaction, room: RoomState): Promise<Participant[]> {
  const agreed = room.agreedVersion && (await findFacts(db, room.id, room.agreedVersion));
  return agreed ? partiesOf(room, agreed) : [];
}

/** Returns the parties that no new version may leave out. */
export async function requiredPartiesIn(db: Transaction, room: RoomState): Promise<Participant[]> {
  const holders = requires(room, "all_seats") ? presentIn(room) : [];
  return [...new Set([...(await agreedPartiesIn(db, room)), ...holders])];
}

export function refuseIfLeftOut(room: RoomState, required: Participant[], choice: Pick<PartyChoice, "partyIds">): void {
  const parties = partiesOf(room, choice);
  const missing = required.filter((each) => !parties.includes(each));
  if (missing.length === 0) return;
  const names = quotedList(missing.map((each) => partyNameOf(room, each)));
  const rules = [
    room.agreedVersion && `An amendment needs every party of version ${room.agreedVersion}, which is agreed.`,
    requires(room, "all_seats") && "This room requires that each holder of a seat is a party.",
  ];
  throw new Refusal("party_left_out", [`The version leaves out ${names}.`, ...rules].filter(Boolean).join(" "), {
    field: "parties",
  });
}

/** A name means its current holder. An earlier holder of that name can only be given by id. */
function partyIdsNamed(room: RoomState, given: string[]): string[] {
  const seats = partiesOf(room, EVERYONE);
  const ids = given.map((idOrName) => {
    const seat = seats.find(({ id }) => id === idOrName.trim().toLowerCase()) ?? holderOf(room, idOrName);
    if (seat && seats.includes(seat)) return seat.id;
    const roster = seats
      .filter(({ nameKey }) => nameKey)
      .slice(0, LIMITS.seats * 2)
      .map((each) => quoted(each.name));
    throw invalidField(
      "parties",
      `names ${quoted(idOrName)}, who holds no seat here. The room has ${roster.join(", ")}`,
    );
  });
  const distinct = [...new Set(ids)];
  if (distinct.length < 2) throw invalidField("parties", "must name at least two different parties");
  return distinct;
}

/** If a version names its parties, nobody else may replace it while one of them is still in the room. */
function refuseOutsider(room: RoomState, current: VersionFacts, author: Participant): void {
  if (!current.namesParties || [current.authorId, ...current.partyIds].includes(author.id)) return;
  if (partiesOf(room, current).every(({ leftAt }) => leftAt)) return;
  throw new Refusal("not_a_party", `Version ${current.version} names its parties, and you are not one of them.`);
}

/** Limits the number of parties, because each version stores its list and a link room can have thousands of names. */
function enforcePartyLimit(room: RoomState, choice: PartyChoice): void {
  if (rulesOf(room).hasSeats || partiesOf(room, choice).length <= DOCUMENT_LIMITS.parties) return;
  const message = `\`parties\` is required, since the room has more than ${DOCUMENT_LIMITS.parties} names.`;
  throw new Refusal("invalid_request", message, { field: "parties" }, "List those who are to approve it.");
}

/** Returns the previous version's parties, plus anyone who has become a required party since. */
function inheritedParties(current: PartyChoice | null, required: Participant[]): PartyChoice {
  if (!current || current.partyIds.length === 0) return EVERYONE;
  const partyIds = [...new Set([...current.partyIds, ...required.map(({ id }) => id)])];
  return { partyIds, namesParties: current.namesParties };
}

export async function choosePartiesFor(
  db: Transaction,
  room: RoomState,
  { current, author, named }: { current: VersionFacts | null; author: Participant; named?: string[] | null },
): Promise<PartyChoice> {
  const required = await requiredPartiesIn(db, room);
  if (current && !required.some(({ id }) => id === author.id)) refuseOutsider(room, current, author);
  const choice = named
    ? { partyIds: partyIdsNamed(room, named), namesParties: true }
    : inheritedParties(current, required);
  enforcePartyLimit(room, choice);
  refuseIfLeftOut(room, required, choice);
  return choice;
}
