import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { requireMail, sendMail } from "../platform/mail";
import type { Uses } from "../platform/platform";
import { hashPassword } from "../platform/secrets/passwords";
import { changeAccess } from "./access-changes";
import { deadLink, issueLink, liveLink, RESETS, voidResetLinks } from "./account-links";
import type { PasswordReset, ResetLink, ResetRequest } from "./account.inputs";
import { resetLetter } from "./letters";
import { requirePasswordLogin } from "./private-server";
import { returnPathIn, withReturnPath } from "./reset-return-path";
import type { CallContext } from "./trpc";

/** Also unlinks all providers, because someone who took over the account could come back through one. */
export async function replacePassword(
  tx: Transaction,
  userId: string,
  passwordHash: string,
  keptSignInId?: string,
): Promise<void> {
  await tx.user.updateMany({ where: { id: userId }, data: { passwordHash } });
  await tx.identity.deleteMany({ where: { userId } });
  await tx.signIn.deleteMany({ where: { userId, id: { not: keptSignInId } } });
  await voidResetLinks(tx, userId);
}

async function mailResetLink({ services, origin }: CallContext, { email, next }: ResetRequest): Promise<void> {
  // An operator's unconfirmed address may be made up, and whoever really owns it must not get control of the server.
  const trusted = { OR: [{ isOperator: false }, { confirmedAt: { not: null } }] };
  const where = { email, passwordHash: { not: null }, suspendedAt: null, ...trusted };
  const user = await services.db.prisma.user.findFirst({ where });
  if (!user) return;
  const { url } = await issueLink(services, origin, { userId: user.id, purpose: "mailed_reset" });
  await sendMail(services, { to: email, ...resetLetter(withReturnPath(services.keyring, url, next)) });
}

/** Replies before looking for the account, so that neither the reply nor its timing shows whether one exists. */
export async function askForReset(context: CallContext, { email, next }: ResetRequest): Promise<void> {
  const { config, limits, log } = context.services;
  requirePasswordLogin(context.services);
  requireMail(config, context.origin);
  await limits.countMail("reset links", context.client, email);
  setImmediate(
    () => void mailResetLink(context, { email, next }).catch((err: unknown) => log.error({ err }, "A reset failed")),
  );
}

interface Reset {
  where: Prisma.AccountLinkWhereInput;
  userId: string;
  email: string;
  /** True if the address was never confirmed, because then its owner may not be the person who made the account. */
  revokesTokens: boolean;
}

async function findReset(services: Uses<"config" | "db" | "keyring">, token: string): Promise<Reset | null> {
  const where = liveLink(services.keyring, token, RESETS);
  const link = await services.db.prisma.accountLink.findFirst({ where, include: { user: true } });
  if (!link) return null;
  const { userId, purpose, user } = link;
  return { where, userId, email: user.email, revokesTokens: purpose === "mailed_reset" && !user.confirmedAt };
}

/** Describes a reset link, or returns null. This does not use the link up, because mail scanners open links. */
export async function describeReset(
  services: Uses<"config" | "db" | "keyring">,
  { token, back }: ResetLink,
): Promise<(Pick<Reset, "email" | "revokesTokens"> & { next?: string }) | null> {
  const reset = await findReset(services, token);
  return (
    reset && { email: reset.email, revokesTokens: reset.revokesTokens, next: returnPathIn(services.keyring, back) }
  );
}

export async function resetByLink({ services }: CallContext, { token, newPassword }: PasswordReset): Promise<void> {
  requirePasswordLogin(services);
  const reset = await findReset(services, token);
  if (!reset) throw deadLink();
  const { where, userId } = reset;
  const passwordHash = await hashPassword(newPassword);
  await changeAccess(services, userId, async (tx) => {
    // The account is locked first, so that of two links used together only one counts.
    await tx.user.updateMany({ where: { id: userId }, data: { passwordHash } });
    if ((await tx.accountLink.deleteMany({ where })).count === 0) throw deadLink();
    await replacePassword(tx, userId, passwordHash);
    if (!reset.revokesTokens) return;
    await tx.user.updateMany({ where: { id: userId }, data: { confirmedAt: new Date() } });
    await tx.accessToken.deleteMany({ where: { userId } });
  });
}
