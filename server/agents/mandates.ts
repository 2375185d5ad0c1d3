import { dropApproval } from "../documents/withdrawals";
import { Refusal } from "../platform/refusal";
import { Keyring } from "../platform/secrets/keyring";
import type { Edit } from "../room/changes/change-room";
import { termsOf, type Participant, type Room } from "../room/room-state";
import { checkMandate, type Mandate } from "./bargainer/mandate";
import { closeQuestions } from "./corner";
import { Voices, type VoiceState } from "./voices";

/** A bargainer's talks take more turns than a model's, and its own rules end them. */
export const BARGAINING_TURNS = 100;

/** `field` is where the mandate stood in the request. */
export function encryptMandate(keyring: Keyring, room: Pick<Room, "terms">, mandate: Mandate, field: string): string {
  checkMandate(termsOf(room), mandate, field);
  return keyring.encrypt(JSON.stringify(mandate));
}

/** For the bargainer, and for the seat's own page. */
export function mandateOf(
  keyring: Keyring,
  { encryptedMandate }: Pick<VoiceState, "encryptedMandate">,
): Mandate | null {
  return encryptedMandate === null ? null : (JSON.parse(keyring.decrypt(encryptedMandate)) as Mandate);
}

/** What the seat approved under the old mandate may be past the new one, so the voice starts over on the standing offer. */
export async function changeMandate(keyring: Keyring, edit: Edit, seat: Participant, mandate: Mandate): Promise<void> {
  const { room } = edit.draft;
  const voices = await Voices.of(edit);
  const voice = voices.at(seat.id);
  if (!voice) throw new Refusal("invalid_request", "Only a hosted voice takes a mandate.", { field: "mandate" });
  const encryptedMandate = encryptMandate(keyring, room, mandate, "mandate");
  await voices.update([voice], { encryptedMandate, mandateSince: room.documentVersion, recommends: null });
  await dropApproval(edit, seat);
  await closeQuestions(edit, { seatId: seat.id });
  if (voices.isStuck(voice)) await voices.resume(voice);
  else if (room.documentVersion > 0) await voices.giveTurn(voice);
}
