import { looksReserved } from "../platform/look-alikes";
import { OWNER_NAME } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Access } from "../room/access/access";
import { memberNameIn } from "../room/participants/member-names";
import type { Speaker } from "./log";

/** The owner may sign with any label, even a participant's, so only the owner's own name counts as proved. */
export function ownerAs(label: string): Speaker {
  return { label, authority: "management", authenticated: label === OWNER_NAME, id: null };
}

/** A participant's credential decides the name, whatever the body says. */
export function speakerOf({ room, isOwner, participant, member }: Access, label: string | null | undefined): Speaker {
  if (isOwner) return ownerAs(label ?? OWNER_NAME);
  const proved = { authority: "participant", authenticated: true } as const;
  if (participant) return { ...proved, label: participant.name, id: participant.id };
  if (member) return { ...proved, label: memberNameIn(room, member), id: member.userId };

  const details = { field: "actor_label" };
  if (!label) throw new Refusal("invalid_request", "`actor_label` is required.", details);
  if (looksReserved(label)) {
    throw new Refusal("invalid_request", "`actor_label` is a name that is kept for the room's own voices.", details);
  }
  return { label, authority: "participant", authenticated: false, id: null };
}
