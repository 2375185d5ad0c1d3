import { dropApproval } from "../documents/withdrawals";
import { Refusal } from "../platform/refusal";
import { Keyring } from "../platform/secrets/keyring";
import type { Edit } from "../room/change-room";
import { termsOf, type Participant, type Room } from "../room/room-state";
import { checkMandate, type Mandate } from "./bargainer/mandate";
import { closeQuestions } from "./corner";
import { Voices, type Voice } from "./voices";

/** A bargainer's talks take more turns than a model's, and its own rules end them. */
export const BARGAINING_TURNS = 100;

/** `field` is where the mandate stood in the request. */
export function sealMandate(keyring: Keyring, room: Pick<Room, "terms">, mandate: Mandate, field: string): string {
  checkMandate(termsOf(room), mandate, field);
  return keyring.seal(JSON.stringify(mandate));
}

/** For the bargainer, and for the seat's own page. */
export function mandateOf(keyring: Keyring, { sealedMandate }: Pick<Voice, "sealedMandate">): Mandate | null {
  return sealedMandate === null ? null : (JSON.parse(keyring.unseal(sealedMandate)) as Mandate);
}

/** What the seat approved under the old mandate may be past the new one, so the voice starts over on the standing offer. */
export async function changeMandate(keyring: Keyring, edit: Edit, seat: Participant, mandate: Mandate): Promise<void> {
  const { room } = edit.draft;
  const voices = await Voices.of(edit);
  const voice = voices.at(seat.id);
  if (!voice) throw new Refusal("invalid_request", "Only a hosted voice takes a mandate.", { field: "mandate" });
  const sealedMandate = sealMandate(keyring, room, mandate, "mandate");
  await voices.update([voice], { sealedMandate, mandateSince: room.documentVersion, recommends: null });
  await dropApproval(edit, seat);
  await closeQuestions(edit, { seatId: seat.id });
  if (voices.isStuck(voice)) await voices.resume(voice);
  else if (room.documentVersion > 0) await voices.giveTurn(voice);
}
