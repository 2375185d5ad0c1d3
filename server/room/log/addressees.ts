import { nameKeyOf, OWNER_NAME, quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { plainAccess, type Access } from "../access/access";
import { shownTo } from "../access/watch-mask";
import { LIMITS } from "../limits";
import { holderOf } from "../participants/reserved-names";
import type { RoomState } from "../room-state";

/** Builds the refusal for an unknown name, and lists the names that the room does have. */
export function unknownName(access: Access, field: string, name: string): Refusal {
  const { room } = access;
  const key = nameKeyOf(name);
  const hasLeft = room.participants.some((each) => each.leftAt && nameKeyOf(shownTo(access, each.name)) === key);
  const present = room.participants.filter(({ nameKey, leftAt }) => nameKey && !leftAt);
  const roster = [...present.slice(0, LIMITS.addressees).map((each) => shownTo(access, each.name)), OWNER_NAME].map(
    quoted,
  );
  const more = present.length > LIMITS.addressees ? ` and ${present.length - LIMITS.addressees} more` : "";
  const problem = hasLeft ? "has left" : "is not in this room";
  const message = `\`${field}\` names ${quoted(name)}, who ${problem}. The room has ${roster.join(", ")}${more}.`;
  const hint = "Use a name from the roster. For several addressees, send a list or repeat the parameter.";
  return new Refusal("invalid_request", message, { field }, hint);
}

/** The names as the roster spells them, each once. */
export function addresseesIn(room: RoomState, names: readonly string[]): string[] {
  const spelled = names.map((name) => {
    if (nameKeyOf(name) === nameKeyOf(OWNER_NAME)) return OWNER_NAME;
    const holder = holderOf(room, name);
    if (!holder || holder.leftAt) throw unknownName(plainAccess(room), "to", name);
    return holder.name;
  });
  return [...new Set(spelled)];
}

export function areSameNames(some: readonly string[], others: readonly string[]): boolean {
  const keysOf = (names: readonly string[]): string => [...new Set(names.map(nameKeyOf))].sort().join("\n");
  return keysOf(some) === keysOf(others);
}
