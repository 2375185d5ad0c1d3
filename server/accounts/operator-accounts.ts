import { z } from "zod";
import type { User } from "../platform/database/generated/client";
import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { hashPassword, randomPassword } from "../platform/secrets/passwords";
import { changeAccess } from "./access-changes";
import { email, nameFrom, personName } from "./account.inputs";
import { createUser } from "./create-user";
import { issueToken } from "./organizations/access-tokens";
import { OPERATOR } from "./organizations/audit";
import { createOrganization } from "./organizations/create-organization";
import { nameInput } from "./organizations/organization.inputs";
import { SCOPES } from "./organizations/roles";

export const founderInput = z.object({ email, org: nameInput.shape.name, name: personName.optional() });
export const resetInput = z.object({ email });
export const accountRef = z
  .object({ email: email.optional(), id: z.guid("must be an account's id").toLowerCase().optional() })
  .refine((ref) => !ref.email !== !ref.id, { path: ["email"], error: "or `id` must name the account, and not both" });

/** Accounts that come through providers can share an address, and then the operator must say which is meant. */
export async function findAccount({ db }: Uses<"db">, { email, id }: z.infer<typeof accountRef>): Promise<User> {
  const [user, ...others] = await db.prisma.user.findMany({ where: { email, id }, orderBy: { createdAt: "asc" } });
  if (!user) throw new Refusal("account_not_found", `No account has the ${id ? `id ${id}` : `address ${email}`}.`);
  if (others.length === 0) return user;
  const choices = [user, ...others].map((each) => `${each.id} (${each.passwordHash ? "password" : "provider"})`);
  throw new Refusal("invalid_request", `Several accounts have this address. Give --id: ${choices.join(", ")}.`);
}

export async function setOperator({ db }: Uses<"db">, id: string, isOperator: boolean): Promise<void> {
  await db.prisma.user.updateMany({ where: { id }, data: { isOperator } });
}

/** Sign-ins end for good. Access tokens and invitations work again once the suspension is lifted. */
export function setSuspended(services: Uses<"db" | "hub">, userId: string, isSuspended: boolean): Promise<void> {
  return changeAccess(services, userId, async (tx) => {
    await tx.user.updateMany({ where: { id: userId }, data: { suspendedAt: isSuspended ? new Date() : null } });
    if (!isSuspended) return;
    await tx.signIn.deleteMany({ where: { userId } });
    await tx.accountLink.deleteMany({ where: { userId } });
  });
}

/** An account with an organization of its own, whatever `SIGNUP` says. */
export async function createFounder(
  { db, keyring }: Uses<"db" | "keyring">,
  { email, org, name = nameFrom(email.split("@")[0]) }: z.infer<typeof founderInput>,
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

/** Also unlinks providers, through which whoever took the account over could come back. */
export async function resetPassword(
  services: Uses<"db" | "hub">,
  { email }: z.infer<typeof resetInput>,
): Promise<{ password: string }> {
  const user = await services.db.prisma.user.findFirst({ where: { email, passwordHash: { not: null } } });
  if (!user) throw new Refusal("account_not_found", `No account with a password has the address ${email}.`);
  const password = randomPassword();
  const passwordHash = await hashPassword(password);
  await changeAccess(services, user.id, async (tx) => {
    await tx.user.updateMany({ where: { id: user.id }, data: { passwordHash } });
    await tx.identity.deleteMany({ where: { userId: user.id } });
    await tx.signIn.deleteMany({ where: { userId: user.id } });
  });
  return { password };
}
