import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { hashPassword, verifyPassword } from "../platform/secrets/passwords";
import { changeAccess } from "./access-changes";
import { voidResetLinks } from "./account-links";
import type { PasswordChange } from "./account.inputs";
import type { Account } from "./authenticate";
import { requirePasswordLogin } from "./private-server";
import type { CallContext } from "./trpc";

export async function passwordHashOf({ db }: Uses<"db">, { userId }: Account): Promise<string | null> {
  return (await db.prisma.user.findUniqueOrThrow({ where: { id: userId } })).passwordHash;
}

export async function rename({ db }: Uses<"db">, { userId }: Account, name: string): Promise<void> {
  await db.prisma.user.updateMany({ where: { id: userId }, data: { name } });
}

/** Changes the password, and ends every sign-in except the caller's. */
export function changePassword(
  { services, client, account }: CallContext & { account: Account },
  { currentPassword, newPassword }: PasswordChange,
): Promise<void> {
  requirePasswordLogin(services);
  const { userId, email, credential } = account;
  const wrong = (): Refusal =>
    new Refusal("wrong_credentials", "That is not your current password.", { field: "currentPassword" });
  // Guesses here and at sign-in count together.
  return services.limits.guess({ client, scope: "sign-in", targets: [email] }, async () => {
    const current = await passwordHashOf(services, account);
    if (!(await verifyPassword(currentPassword, current))) throw wrong();
    const data = { passwordHash: await hashPassword(newPassword) };
    await changeAccess(services, userId, async (tx) => {
      const { count } = await tx.user.updateMany({ where: { id: userId, passwordHash: current }, data });
      if (count === 0) throw wrong();
      await voidResetLinks(tx, userId);
      await tx.signIn.deleteMany({ where: { userId, id: { not: credential.id } } });
    });
  });
}
