import { lookAlike, refuseReservedName } from "../../platform/look-alikes";
import { nameKeyOf, quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { newPassword } from "../../platform/secrets/tokens";
import type { RoomDraft } from "../changes/room-draft";
import type { Participant, RoomState } from "../room-state";

const GENERATED_LENGTH = 8;

/** The two labels of a post in a link room, and the password offered for them. */
export interface NameRequest {
  author: string;
  displayName: string;
  password: string | null | undefined;
}

export function namePasswordHashOf(keyring: Keyring, room: Pick<RoomState, "id">, password: string): string {
  return keyring.hash(`${room.id} ${password.normalize("NFC")}`);
}

/** Finds who holds a name, or one that looks like it. An exact match wins, since a stored room may hold both. */
export function holderOf({ participants }: RoomState, name: string): Participant | undefined {
  const key = nameKeyOf(name);
  return (
    participants.find(({ nameKey }) => nameKey === key) ??
    participants.find((each) => each.nameKey !== null && lookAlike(each.name, name))
  );
}

/** Finds anyone, present or not, whose name looks like this one but is spelled differently. */
export function otherSpellingOf({ participants }: RoomState, name: string): Participant | undefined {
  const key = nameKeyOf(name);
  return participants.find((each) => lookAlike(each.name, name) && nameKeyOf(each.name) !== key);
}

/** A freed name can be taken again only in its own spelling, under which the new holder is numbered. */
export function refuseUnlessFree(room: RoomState, name: string, field?: string): void {
  refuseReservedName(name);
  const twin = otherSpellingOf(room, name);
  if (!twin && !holderOf(room, name)) return;
  const problem = twin ? `looks too much like ${quoted(twin.name)}` : "is taken in this room";
  throw new Refusal("name_taken", `The name ${quoted(name)} ${problem}.`, { field });
}

/** Refuses unless the password is right for each of the two names that is already reserved. */
export function checkNamePassword(keyring: Keyring, room: RoomState, names: NameRequest): void {
  const offered = names.password ? namePasswordHashOf(keyring, room, names.password) : null;
  for (const name of new Set([names.author, names.displayName])) {
    const holder = holderOf(room, name);
    if (!holder) continue;
    if (!offered)
      throw new Refusal("name_password_required", `The name ${quoted(name)} is reserved, and needs its password.`);
    if (offered !== holder.passwordHash) {
      throw new Refusal("wrong_name_password", `The name password is wrong for ${quoted(name)}.`);
    }
  }
}

/** A name's first use reserves it, under the password offered or a generated one, which is returned only this once. */
export function reserveNames(
  keyring: Keyring,
  draft: RoomDraft,
  names: NameRequest,
): { speaker: Participant; generatedPassword?: string } {
  checkNamePassword(keyring, draft.room, names);
  const password = names.password ?? newPassword(GENERATED_LENGTH);
  const hold = (name: string, kind: "name" | "alias"): Participant => {
    const holder = holderOf(draft.room, name);
    if (holder?.leftAt) draft.updateParticipant(holder, { leftAt: null });
    if (holder?.kind === "alias" && kind === "name") draft.updateParticipant(holder, { kind });
    if (holder) return holder;
    refuseUnlessFree(draft.room, name);
    return draft.addParticipant({ kind, name, passwordHash: namePasswordHashOf(keyring, draft.room, password) });
  };
  const speaker = hold(names.author, "name");
  if (names.displayName !== names.author) hold(names.displayName, "alias");
  return { speaker, generatedPassword: names.password ? undefined : password };
}
