import type { Transaction } from "../platform/database/database";
import { quoted } from "../platform/names";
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

// Who the parties of a new version are, and who may not be left out.

type Choice = Pick<VersionFacts, "partyIds" | "namesParties">;

/** The parties that a room begins with, which grow with each join. */
export const EVERYONE: Choice = { partyIds: [], namesParties: false };

/** An amendment needs each of these, present or not. */
export async function standingPartiesIn(db: Transaction, room: RoomState): Promise<Participant[]> {
  const agreed = room.agreedVersion && (await findFacts(db, room.id, room.agreedVersion));
  return agreed ? partiesOf(room, agreed) : [];
}

/** Whom no new version may leave out. */
export async function requiredPartiesIn(db: Transaction, room: RoomState): Promise<Participant[]> {
  const holders = requires(room, "all_seats") ? presentIn(room) : [];
  return [...new Set([...(await standingPartiesIn(db, room)), ...holders])];
}

export function refuseIfLeftOut(room: RoomState, required: Participant[], choice: Pick<Choice, "partyIds">): void {
  const parties = partiesOf(room, choice);
  const missing = required.filter((each) => !parties.includes(each));
  if (missing.length === 0) return;
  const names = new Intl.ListFormat("en").format(missing.map((each) => quoted(partyNameOf(room, each))));
  const rules = [
    room.agreedVersion && `An amendment needs every party of version ${room.agreedVersion}, which is agreed.`,
    requires(room, "all_seats") && "This room requires that each holder of a seat is a party.",
  ];
  throw new Refusal("party_left_out", [`The version leaves out ${names}.`, ...rules].filter(Boolean).join(" "), {
    field: "parties",
  });
}

/** A name stands for whoever holds it now. One who held it before is known only by id. */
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

/** Where a version chose its parties, an outsider cannot replace it while any of them is still there. */
function refuseOutsider(room: RoomState, current: VersionFacts, author: Participant): void {
  if (!current.namesParties || [current.authorId, ...current.partyIds].includes(author.id)) return;
  if (partiesOf(room, current).every(({ leftAt }) => leftAt)) return;
  throw new Refusal("not_a_party", `Version ${current.version} names its parties, and you are not one of them.`);
}

/** Each version lists its parties, so a crowd would make the document's history grow with the room. */
function refuseCrowd(room: RoomState, choice: Choice): void {
  if (rulesOf(room).hasSeats || partiesOf(room, choice).length <= DOCUMENT_LIMITS.parties) return;
  const message = `\`parties\` is required, since the room has more than ${DOCUMENT_LIMITS.parties} names.`;
  throw new Refusal("invalid_request", message, { field: "parties" }, "List those who are to approve it.");
}

/** The parties of the version before, with anyone who has since become one that cannot be left out. */
function keptFrom(current: Choice | null, required: Participant[]): Choice {
  if (!current || current.partyIds.length === 0) return EVERYONE;
  const partyIds = [...new Set([...current.partyIds, ...required.map(({ id }) => id)])];
  return { partyIds, namesParties: current.namesParties };
}

export async function choosePartiesFor(
  db: Transaction,
  room: RoomState,
  { current, author, named }: { current: VersionFacts | null; author: Participant; named?: string[] | null },
): Promise<Choice> {
  const required = await requiredPartiesIn(db, room);
  if (current && !required.some(({ id }) => id === author.id)) refuseOutsider(room, current, author);
  const choice = named ? { partyIds: partyIdsNamed(room, named), namesParties: true } : keptFrom(current, required);
  refuseCrowd(room, choice);
  refuseIfLeftOut(room, required, choice);
  return choice;
}
