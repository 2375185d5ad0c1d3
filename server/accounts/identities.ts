import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { changeAccess } from "./access-changes";
import type { Identity } from "./account.inputs";
import type { Account } from "./authenticate";

export function identitiesOf({ db }: Uses<"db">, { userId }: Account): Promise<Identity[]> {
  const select = { issuer: true, subject: true };
  return db.prisma.identity.findMany({ where: { userId }, select, orderBy: [{ issuer: "asc" }, { subject: "asc" }] });
}

/** Links a provider's account to the signed-in person, who has just authenticated with that provider. */
export async function linkIdentity(
  { db }: Uses<"db">,
  { userId }: Account,
  { issuer, subject }: Identity,
): Promise<void> {
  const data = { issuer, subject, userId };
  await db.prisma.identity.createMany({ data, skipDuplicates: true });
  if (await db.prisma.identity.findFirst({ where: data })) return;
  throw new Refusal("identity_taken", "That provider's account signs in to another account here.");
}

/** Unlinks a provider and ends the person's other sign-ins, since any of them may have come through it. */
export function unlinkIdentity(
  services: Uses<"config" | "db" | "hub">,
  { userId, credential }: Account,
  identity: Identity,
): Promise<void> {
  return changeAccess(services, userId, async (tx) => {
    // Without the lock, two calls at once could remove the last two identities.
    const [user] = await tx.$queryRaw<{ hasPassword: boolean }[]>`
      SELECT "passwordHash" IS NOT NULL AS "hasPassword" FROM "User" WHERE id = ${userId}::uuid FOR NO KEY UPDATE`;
    const { count } = await tx.identity.deleteMany({ where: { ...identity, userId } });
    if (count === 0) return;
    if (
      !(user?.hasPassword && services.config.passwordLogin) &&
      (await tx.identity.count({ where: { userId } })) === 0
    ) {
      throw new Refusal("last_way_in", "This is your only way to sign in.");
    }
    await tx.signIn.deleteMany({ where: { userId, id: { not: credential.id } } });
  });
}
