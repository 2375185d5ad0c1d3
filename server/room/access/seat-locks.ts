import type { Account } from "../../accounts/authenticate";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { issueTicket, readTicket } from "../../platform/secrets/tickets";
import type { Participant } from "../room-state";

// A confirmed address, a passkey and an account each put a lock on a seat. The seat's link alone then only reads and
// withdraws. A browser that opens any one of the locks has shown that it is the seat's person.

const UNLOCK_MS = 30 * 24 * 3600 * 1000;

/** A lock's name includes what opens it, so an unlock token ends when the seat changes that address or passkey. */
export type Lock = `${"email" | "passkey" | "account"} ${string}`;

export function locksOf({ email, passkeyId, keyFingerprint, accountId }: Participant): Lock[] {
  const locks: Lock[] = [];
  if (email) locks.push(`email ${email}`);
  if (passkeyId && keyFingerprint) locks.push(`passkey ${keyFingerprint}`);
  if (accountId) locks.push(`account ${accountId}`);
  return locks;
}

/** A sign-in locks the seat that it takes, or gets a new link for. An access token does not, since no browser has one. */
export function lockingAccountOf(account: Account | null): string | null {
  return account?.credential.kind === "session" ? account.userId : null;
}

/** The lock of one seat that a browser has opened. */
export interface Unlock {
  seatId: string;
  lock: Lock;
}

/** The browser keeps this token and sends it in a header, so that it needs no cookie. It opens nothing without the link. */
export function unlockTokenFor(keyring: Keyring, unlock: Unlock): string {
  return issueTicket(keyring, "unlock", unlock, UNLOCK_MS);
}

export function unlockIn(keyring: Keyring, token: string | undefined): Unlock | undefined {
  return token === undefined ? undefined : (readTicket(keyring, "unlock", token) as Unlock | undefined);
}

/** Whether a seat has locks, and the caller has opened none of them. */
export function isLockedFor(
  { account, unlock }: { account: Account | null; unlock?: Unlock },
  seatId: string,
  locks: readonly string[],
): boolean {
  if (locks.length === 0 || (account && locks.includes(`account ${account.userId}`))) return false;
  return !(unlock?.seatId === seatId && locks.includes(unlock.lock));
}

export function seatLocked(): Refusal {
  return new Refusal("seat_locked", "This seat is locked, so its link alone can only read and withdraw an approval.");
}

export function refuseIfLocked({ isLocked }: { isLocked: boolean }): void {
  if (isLocked) throw seatLocked();
}
