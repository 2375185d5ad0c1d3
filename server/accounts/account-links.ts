import type { Transaction } from "../platform/database/database";
import type { LinkPurpose, Prisma } from "../platform/database/generated/client";
import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import { newToken } from "../platform/secrets/tokens";

const HOUR_MS = 3_600_000;
const KINDS = {
  confirm: { page: "confirm-address", token: "confirmation", hours: 72 },
  mailed_reset: { page: "reset-password", token: "reset", hours: 1 },
  // This link lasts longer, because the operator still has to pass it on.
  handed_reset: { page: "reset-password", token: "reset", hours: 24 },
} as const;

export const RESETS: LinkPurpose[] = ["mailed_reset", "handed_reset"];

/** Creates a one-time link for an account. Only its hash is stored. */
export async function issueLink(
  { db, keyring }: Uses<"db" | "keyring">,
  origin: string,
  { userId, purpose }: { userId: string; purpose: LinkPurpose },
): Promise<{ url: string; expiresAt: Date }> {
  const kind = KINDS[purpose];
  const [token, expiresAt] = [newToken(kind.token), new Date(Date.now() + kind.hours * HOUR_MS)];
  await db.prisma.accountLink.deleteMany({ where: { userId, expiresAt: { lte: new Date() } } });
  await db.prisma.accountLink.createMany({ data: { tokenHash: keyring.hash(token), userId, purpose, expiresAt } });
  return { url: `${origin}/${kind.page}/${token}`, expiresAt };
}

export function liveLink(keyring: Keyring, token: string, purposes: LinkPurpose[]): Prisma.AccountLinkWhereInput {
  const user = { suspendedAt: null };
  return { tokenHash: keyring.hash(token.trim()), purpose: { in: purposes }, expiresAt: { gt: new Date() }, user };
}

export function deadLink(): Refusal {
  return new Refusal("invalid_account_link", "This link has been used, or has expired.");
}

/** Call this whenever a password changes, so that an older reset link cannot set another. */
export async function voidResetLinks(tx: Transaction, userId: string): Promise<void> {
  await tx.accountLink.deleteMany({ where: { userId, purpose: { in: RESETS } } });
}
