import { currentFacts } from "../documents/versions";
import { withdrawOpenApproval } from "../documents/withdrawals";
import { valuesOf } from "../documents/wording";
import type { Transaction } from "../platform/database/database";
import type { Keyring } from "../platform/secrets/keyring";
import type { Edit } from "../room/changes/change-room";
import { termsOf, type Participant, type Room, type RoomState } from "../room/room-state";
import type { Values } from "../room/terms/terms";
import { checkMandate, keysPastLimit, type Mandate } from "./bargainer/mandate";
import { closeQuestions } from "./corner";
import { Voices } from "./voices";

// A mandate belongs to the seat, so it outlasts a change of voice.

/** `field` is the mandate's path in the request, for error messages. */
export function encryptMandate(keyring: Keyring, room: Pick<Room, "terms">, mandate: Mandate, field: string): string {
  checkMandate(termsOf(room), mandate, field);
  return keyring.encrypt(JSON.stringify(mandate));
}

/** Only the server's own code and the person's own page may see the result. */
export function mandateIn(keyring: Keyring, { encryptedMandate }: { encryptedMandate: string }): Mandate {
  return JSON.parse(keyring.decrypt(encryptedMandate)) as Mandate;
}

export async function findMandate(keyring: Keyring, db: Transaction, seatId: string): Promise<Mandate | null> {
  const row = await db.seatMandate.findUnique({ where: { seatId } });
  return row && mandateIn(keyring, row);
}

export function isPastLimit(room: RoomState, mandate: Mandate | null, values: Values | null): boolean {
  return mandate !== null && values !== null && keysPastLimit(termsOf(room), mandate, values).length > 0;
}

export async function currentValuesIn({ tx, draft: { room } }: Edit): Promise<Values | null> {
  const current = await currentFacts(tx, room);
  return current && valuesOf(room, current);
}

/** Call this when the seat's person acts. It closes the question about a refused attempt, and lets the agent try anew. */
export async function forgetRefusals(edit: Edit, seatId: string): Promise<void> {
  const where = { seatId, refusedAttempts: { isEmpty: false } };
  const { count } = await edit.tx.seatMandate.updateMany({ where, data: { refusedAttempts: [] } });
  if (count === 0) return;
  await closeQuestions(edit, { seatId, asks: "held_limit" });
  edit.draft.touch();
}

/**
 * Stores the seat's mandate, and withdraws its approval or recommendation of a version that is past the new limits. The
 * withdrawal gives no cause, so that the other parties cannot tell it from any other.
 */
export async function storeMandate(
  keyring: Keyring,
  edit: Edit,
  seat: Participant,
  mandate: Mandate,
  field = "mandate",
): Promise<void> {
  const { tx, draft } = edit;
  const { id: seatId, roomId } = seat;
  const encryptedMandate = encryptMandate(keyring, draft.room, mandate, field);
  await forgetRefusals(edit, seatId);
  await tx.seatMandate.upsert({
    where: { seatId },
    update: { encryptedMandate },
    create: { seatId, roomId, encryptedMandate },
  });
  draft.otherBytes += encryptedMandate.length;
  draft.touch();
  if (!isPastLimit(draft.room, mandate, await currentValuesIn(edit))) return;
  await withdrawOpenApproval(edit, seat);
  await closeQuestions(edit, { seatId, asks: "approval" });
}

/** Whether the other side's latest offer is past the old limits and within the new ones. */
async function letsOfferIn(edit: Edit, seat: Participant, old: Mandate | null, mandate: Mandate): Promise<boolean> {
  const { room } = edit.draft;
  const latest = await edit.tx.documentVersion.findFirst({
    where: { roomId: room.id, authorId: { not: seat.id } },
    orderBy: { version: "desc" },
    select: { values: true },
  });
  const values = latest && valuesOf(room, latest);
  return isPastLimit(room, old, values) && !isPastLimit(room, mandate, values);
}

/** Replaces the mandate in mid-talk. A hosted voice then looks again, and whatever it approved is withdrawn first. */
export async function changeMandate(keyring: Keyring, edit: Edit, seat: Participant, mandate: Mandate): Promise<void> {
  const { room } = edit.draft;
  const old = await findMandate(keyring, edit.tx, seat.id);
  await storeMandate(keyring, edit, seat, mandate);
  const voices = await Voices.of(edit);
  const voice = voices.at(seat.id);
  if (!voice) return;
  // The bargainer never sees the old mandate, so this is how it learns that its person has made room for that offer.
  const goOns = (await letsOfferIn(edit, seat, old, mandate)) ? [...voice.goOns, room.documentVersion] : voice.goOns;
  await voices.update([voice], { mandateSince: room.documentVersion, goOns, recommends: null });
  await withdrawOpenApproval(edit, seat);
  const wasAsking = (await closeQuestions(edit, { seatId: seat.id })) > 0;
  if (voices.isStuck(voice)) await voices.resume(voice);
  else if (room.documentVersion > 0 || wasAsking || voice.leaseId) await voices.giveTurn(voice);
}
