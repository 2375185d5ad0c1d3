import { withdrawOpenApproval } from "../documents/withdrawals";
import { Refusal } from "../platform/refusal";
import { Keyring } from "../platform/secrets/keyring";
import type { Edit } from "../room/changes/change-room";
import { termsOf, type Participant, type Room } from "../room/room-state";
import type { Values } from "../room/terms/terms";
import { checkMandate, worthOf, type Mandate } from "./bargainer/mandate";
import { closeQuestions } from "./corner";
import { Voices, type VoiceState } from "./voices";

/** A bargainer gets more turns than a model, because it needs more and its own rules end the talks. */
export const BARGAINING_TURNS = 100;

/** `field` is the mandate's path in the request, for error messages. */
export function encryptMandate(keyring: Keyring, room: Pick<Room, "terms">, mandate: Mandate, field: string): string {
  checkMandate(termsOf(room), mandate, field);
  return keyring.encrypt(JSON.stringify(mandate));
}

/** Only the bargainer and the seat's own page may see the result. */
export function mandateOf(
  keyring: Keyring,
  { encryptedMandate }: Pick<VoiceState, "encryptedMandate">,
): Mandate | null {
  return encryptedMandate === null ? null : (JSON.parse(keyring.decrypt(encryptedMandate)) as Mandate);
}

/** Whether the other side's latest offer is past the old limits and within the new ones. */
async function letsOfferIn({ tx, draft }: Edit, seat: Participant, old: Mandate, mandate: Mandate): Promise<boolean> {
  const latest = await tx.documentVersion.findFirst({
    where: { roomId: draft.room.id, authorId: { not: seat.id } },
    orderBy: { version: "desc" },
    select: { values: true },
  });
  if (!latest) return false;
  const allows = (each: Mandate): boolean => worthOf(termsOf(draft.room), each, latest.values as Values) !== null;
  return allows(mandate) && !allows(old);
}

/** Replaces the mandate. The seat's approval may break the new limits, so it is withdrawn and the voice looks again. */
export async function changeMandate(keyring: Keyring, edit: Edit, seat: Participant, mandate: Mandate): Promise<void> {
  const { room } = edit.draft;
  const voices = await Voices.of(edit);
  const voice = voices.at(seat.id);
  if (!voice) throw new Refusal("invalid_request", "Only a hosted voice takes a mandate.", { field: "mandate" });
  const encryptedMandate = encryptMandate(keyring, room, mandate, "mandate");
  // The bargainer never sees the old mandate, so this is how it learns that its person has made room for that offer.
  const isGoOn = await letsOfferIn(edit, seat, mandateOf(keyring, voice) ?? {}, mandate);
  const goOns = isGoOn ? [...voice.goOns, room.documentVersion] : voice.goOns;
  await voices.update([voice], { encryptedMandate, mandateSince: room.documentVersion, goOns, recommends: null });
  await withdrawOpenApproval(edit, seat);
  await closeQuestions(edit, { seatId: seat.id });
  if (voices.isStuck(voice)) await voices.resume(voice);
  else if (room.documentVersion > 0) await voices.giveTurn(voice);
}
