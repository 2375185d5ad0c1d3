import type { Account } from "../../accounts/authenticate";
import { looksReserved } from "../../platform/look-alikes";
import type { Participant, RoomState } from "../room-state";
import { holderOf, otherSpellingOf } from "./reserved-names";

/** The participant that a member's first post made, unless the owner has freed its name since. */
export function participantOf(room: RoomState, member: Account): Participant | undefined {
  return room.participants.find(({ userId, nameKey }) => userId === member.userId && nameKey !== null);
}

/** The account's name, numbered if another speaker had it first. It stays the same within a room. */
export function memberNameIn(room: RoomState, member: Account): string {
  const known = participantOf(room, member);
  if (known) return known.name;
  let { name } = member;
  for (let count = 2; looksReserved(name) || holderOf(room, name) || otherSpellingOf(room, name); count++)
    name = `${member.name} (${count})`;
  return name;
}
