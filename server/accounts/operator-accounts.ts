import type { User } from "../platform/database/generated/client";
import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { hashPassword, randomPassword } from "../platform/secrets/passwords";
import { changeAccess } from "./access-changes";
import { issueLink } from "./account-links";
import { nameFrom } from "./account.inputs";
import { suspension } from "./authenticate";
import { createUser } from "./create-user";
import { issueToken } from "./organizations/access-tokens";
import { OPERATOR } from "./organizations/audit";
import { createOrganization } from "./organizations/create-organization";
import { SCOPES } from "./organizations/roles";
import { requirePasswordLogin } from "./private-server";
import { replacePassword } from "./reset-password";

/** Accounts that come through providers can share an address, and then the operator must say which is meant. */
export async function findAccount({ db }: Uses<"db">, { email, id }: { email?: string; id?: string }): Promise<User> {
  const [user, ...others] = await db.prisma.user.findMany({ where: { email, id }, orderBy: { createdAt: "asc" } });
  if (!user) throw new Refusal("account_not_found", `No account has the ${id ? `id ${id}` : `address ${email}`}.`);
  if (others.length === 0) return user;
  const choices = [user, ...others].map((each) => `${each.id} (${each.passwordHash ? "password" : "provider"})`);
  throw new Refusal("invalid_request", `Several accounts have this address. Give --id: ${choices.join(", ")}.`);
}

export async function setOperator({ db }: Uses<"db">, id: string, isOperator: boolean): Promise<void> {
  await db.prisma.user.updateMany({ where: { id }, data: { isOperator } });
}

/** Suspending deletes the person's sign-ins. Their tokens and invitations work again once the suspension is lifted. */
export function setSuspended(services: Uses<"db" | "hub">, userId: string, isSuspended: boolean): Promise<void> {
  return changeAccess(services, userId, async (tx) => {
    await tx.user.updateMany({ where: { id: userId }, data: { suspendedAt: isSuspended ? new Date() : null } });
    if (!isSuspended) return;
    await tx.signIn.deleteMany({ where: { userId } });
    await tx.accountLink.deleteMany({ where: { userId } });
  });
}

/** Creates an account with its own organization and access token, regardless of `SIGNUP`. */
export async function createFounder(
  { db, keyring }: Uses<"db" | "keyring">,
  { email, org, name = nameFrom(email.split("@")[0]) }: { email: string; org: string; name?: string },
): Promise<{ password: string; token: string; organizationId: string }> {
  const password = randomPassword();
  const passwordHash = await hashPassword(password);
  return db.prisma.$transaction(async (tx) => {
    const userId = await createUser(tx, { email, name, passwordHash });
    const { organizationId } = await createOrganization(tx, { name: org, userId, actor: OPERATOR });
    const request = { name: "Command line", scopes: SCOPES, expiresInDays: null };
    const { token } = await issueToken(tx, keyring, { ...request, organizationId, userId, actor: OPERATOR });
    return { password, token, organizationId };
  });
}

async function findPasswordAccount(services: Uses<"config" | "db">, email: string): Promise<User> {
  requirePasswordLogin(services);
  const user = await services.db.prisma.user.findFirst({ where: { email, passwordHash: { not: null } } });
  if (!user) throw new Refusal("account_not_found", `No account with a password has the address ${email}.`);
  return user;
}

/** An operator who resets their own password keeps the sign-in that asked, or they could not read the new one. */
export async function resetPassword(
  services: Uses<"config" | "db" | "hub">,
  email: string,
  keptSignInId?: string,
): Promise<{ password: string }> {
  const { id } = await findPasswordAccount(services, email);
  const password = randomPassword();
  const passwordHash = await hashPassword(password);
  await changeAccess(services, id, (tx) => replacePassword(tx, id, passwordHash, keptSignInId));
  return { password };
}

/** Issues a reset link, which changes nothing until it is used and keeps the new password from the operator. */
export async function issueResetLink(
  services: Uses<"config" | "db" | "keyring">,
  origin: string,
  email: string,
): Promise<{ url: string; expiresAt: Date }> {
  const { id: userId, suspendedAt } = await findPasswordAccount(services, email);
  if (suspendedAt) throw suspension();
  return issueLink(services, origin, { userId, purpose: "handed_reset" });
}
