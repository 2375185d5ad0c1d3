import { requireAccount } from "../accounts/organizations/permissions";
import { passkeyProvesBrowser } from "../keys/seat-key";
import { Refusal } from "../platform/refusal";
import { issueTicket, readTicket } from "../platform/secrets/tickets";
import { visitorOf, type RoomRef } from "../room/access/access";
import { unlockTokenFor } from "../room/access/seat-locks";
import { changeRoom } from "../room/changes/change-room";
import type { Context } from "../room/trpc";
import { openOwnPage } from "./seat-person";
import type { AccountLockInput, PasskeyUnlockInput } from "./signer.inputs";
import type { Unlocked } from "./signer.types";

const NONCE_MS = 5 * 60_000;

/** What the seat's passkey must answer, to unlock the seat in this browser. */
export async function passkeyNonce(context: Context, ref: RoomRef): Promise<string> {
  const { participant } = await openOwnPage(context, ref);
  return issueTicket(context.services.keyring, "passkey nonce", participant.id, NONCE_MS);
}

export async function unlockWithPasskey(
  context: Context,
  { nonce, assertion, ...ref }: PasskeyUnlockInput,
): Promise<Unlocked> {
  const { keyring } = context.services;
  const { participant: seat } = await openOwnPage(context, ref);
  const isFresh = readTicket(keyring, "passkey nonce", nonce) === seat.id;
  if (!isFresh || !seat.keyFingerprint || !(await passkeyProvesBrowser(seat, assertion, nonce)))
    throw new Refusal("invalid_passkey", "That is not this seat's passkey, or its answer came too late.");
  return { unlockToken: unlockTokenFor(keyring, { seatId: seat.id, lock: `passkey ${seat.keyFingerprint}` }) };
}

/** Locks the seat with the account that the caller is signed in to, or takes an account's lock off. */
export function setAccountLock(context: Context, { locks, ...ref }: AccountLockInput): Promise<void> {
  return changeRoom(context.services, visitorOf(context, ref), "changeLink", ({ draft, access }) => {
    const accountId = locks ? requireAccount(context.account).userId : null;
    draft.updateParticipant(access.participant, { accountId, ...(accountId && { holderId: accountId }) });
  });
}
