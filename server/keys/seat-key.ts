import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import { refuseIfClosed } from "../room/changes/close-room";
import { enforceSystemLineLimit } from "../room/changes/quota";
import type { RoomDraft } from "../room/changes/room-draft";
import { asParty } from "../room/log/line-events";
import { requires } from "../room/requirements";
import type { Participant, RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { browserChallengeOf, fingerprintOf } from "./digests";
import { publicJwk, type Assertion, type PublicJwk } from "./key.types";
import { KEY_LIMITS } from "./limits";
import { verifyAssertion } from "./verify-signature";

// A seat has at most one key: its agent's, or its person's passkey. A commit hook withdraws the signatures that a change
// of key makes stale.

type KeyColumns = Pick<Participant, "publicKey" | "keyFingerprint" | "passkeyId">;

export const NO_KEY: KeyColumns = { publicKey: null, keyFingerprint: null, passkeyId: null };

export async function keyColumnsOf(
  given: PublicJwk,
  passkeyId: string | null = null,
): Promise<KeyColumns & { keyFingerprint: string }> {
  const { kty, crv, x, y, n, e } = given;
  const key = passkeyId ? { kty, crv, x, y, n, e } : { kty, crv, x };
  return { publicKey: JSON.stringify(key), keyFingerprint: await fingerprintOf(key), passkeyId };
}

export function keyOf({ publicKey }: KeyColumns): PublicJwk | undefined {
  return publicKey === null ? undefined : publicJwk.parse(JSON.parse(publicKey));
}

export function mustSign(room: RoomState, seat: Participant): boolean {
  return seat.publicKey !== null || requires(room, "signature");
}

/**
 * Makes the room ready for a seat's new key. All parties must sign one statement, although without `PUBLIC_URL` they may
 * reach the server under several origins. So the first key fixes the origin.
 */
export function admitKey({ services, origin }: Context, draft: RoomDraft, seat: Participant): void {
  const { participants, statementOrigin } = draft.room;
  // A seat that the owner has removed can approve nothing more, so its successor may have its key.
  const others = participants.filter(({ id, nameKey }) => id !== seat.id && nameKey !== null);
  if (others.some(({ keyFingerprint }) => keyFingerprint === seat.keyFingerprint))
    throw new Refusal("key_in_use", "Another seat of this room has this key.");
  draft.update({ statementOrigin: services.config.publicUrl ?? statementOrigin ?? origin });
}

function storeKey(draft: RoomDraft, seat: Participant, key: KeyColumns): void {
  draft.updateParticipant(seat, key);
  draft.record("key_changed", {
    party: asParty(seat),
    fingerprint: key.keyFingerprint ?? undefined,
    passkey: key.passkeyId ? true : undefined,
    previous: seat.keyFingerprint ?? undefined,
  });
}

/** Gives a seat a key in place of any that it has. */
export async function changeKey(context: Context, edit: Edit, seat: Participant, key: KeyColumns): Promise<void> {
  const { tx, draft } = edit;
  refuseIfClosed(draft.room);
  if (seat.leftAt) throw new Refusal("participant_left", "You have left this room.");
  enforceSystemLineLimit(draft.room);
  const most = KEY_LIMITS.changesPerSeat;
  if ((await tx.line.count({ where: { roomId: seat.roomId, participantId: seat.id, event: "key_changed" } })) >= most)
    throw new Refusal("too_many_keys", `A seat that has changed its key ${most} times can be given no other.`);
  admitKey(context, draft, { ...seat, ...key });
  storeKey(draft, seat, key);
}

export function removeKey(draft: RoomDraft, seat: Participant): void {
  if (seat.publicKey) storeKey(draft, seat, NO_KEY);
}

/** A token can give a seat its first key but never replace one, or whoever stole the token could sign too. */
export async function setAgentsKey(context: Context, edit: Edit, seat: Participant, given: PublicJwk): Promise<void> {
  const key = await keyColumnsOf(given);
  if (seat.tokenIsReissued) {
    const hint = "Ask your person to hand the seat to you anew, on the seat's page.";
    throw new Refusal("seat_page_required", "A token that the room's owner reissued cannot set a key.", {}, hint);
  }
  if (key.keyFingerprint === seat.keyFingerprint) return;
  if (seat.keyFingerprint) {
    const has = seat.passkeyId ? "its person's passkey" : `the key ${seat.keyFingerprint}`;
    throw new Refusal("key_already_set", `This seat signs with ${has}.`);
  }
  await changeKey(context, edit, seat, key);
}

/** Whether the seat's passkey answered `browserChallengeOf(nonce)`. The caller sees that the nonce is fresh. */
export async function passkeyProvesBrowser(seat: KeyColumns, given: Assertion, nonce: string): Promise<boolean> {
  const key = seat.passkeyId ? keyOf(seat) : undefined;
  return key !== undefined && (await verifyAssertion(key, given, browserChallengeOf(nonce))) === "valid";
}
