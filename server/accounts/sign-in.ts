import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { verifyPassword } from "../platform/secrets/passwords";
import { changeAccess } from "./access-changes";
import { email as emailAddress, nameFrom, type Identity } from "./account.inputs";
import { suspension } from "./authenticate";
import { requirePasswordLogin } from "./private-server";
import { SESSION_SECONDS } from "./session-cookie";
import { admitUser } from "./sign-up";
import type { CallContext } from "./trpc";

/** What a provider says about a person. Only the issuer and the subject are trusted. */
export interface ProviderProfile extends Identity {
  name: unknown;
  email: unknown;
}

/** Returns the id for the session cookie. Each new sign-in also deletes the expired ones. */
async function startSignIn(tx: Transaction, userId: string): Promise<string> {
  if (await tx.user.count({ where: { id: userId, suspendedAt: { not: null } } })) throw suspension();
  const createdAt = new Date();
  const data = { id: randomUUID(), userId, createdAt, expiresAt: new Date(+createdAt + SESSION_SECONDS * 1000) };
  await tx.signIn.deleteMany({ where: { expiresAt: { lte: createdAt } } });
  await tx.signIn.createMany({ data });
  return data.id;
}

export async function signInWithPassword(
  { services, client }: CallContext,
  address: string,
  password: string,
): Promise<string> {
  requirePasswordLogin(services);
  const { prisma } = services.db;
  const email = emailAddress.safeParse(address).data ?? "";
  const wrong = (): Refusal => new Refusal("wrong_credentials", "That address and password match no account.");
  // The second target stops a client that tries one password on many addresses.
  return services.limits.guess({ client, scope: "sign-in", targets: [email, `any from ${client}`] }, async () => {
    const user = await prisma.user.findFirst({ where: { email, passwordHash: { not: null } } });
    if (!(await verifyPassword(password, user?.passwordHash ?? null)) || !user) throw wrong();
    const { id, passwordHash } = user;
    return prisma.$transaction(async (tx) => {
      // This update locks the row, so that a password change at the same moment cannot miss this sign-in.
      const { count } = await tx.user.updateMany({ where: { id, passwordHash }, data: { passwordHash } });
      if (count === 0) throw wrong();
      return startSignIn(tx, id);
    });
  });
}

/** An unknown identity gets a new account, even if an existing account has the same address. */
export function signInWithProvider(
  services: Uses<"config" | "db" | "keyring">,
  { issuer, subject, ...profile }: ProviderProfile,
  invitation: string | undefined,
): Promise<string> {
  return services.db.prisma.$transaction(async (tx) => {
    const known = await tx.identity.findUnique({ where: { issuer_subject: { issuer, subject } } });
    if (known) return startSignIn(tx, known.userId);
    const email = emailAddress.safeParse(profile.email).data ?? "";
    const user = { email, name: nameFrom(profile.name, email.split("@")[0]), passwordHash: null };
    const userId = await admitUser(services, tx, user, invitation);
    await tx.identity.createMany({ data: { issuer, subject, userId } });
    return startSignIn(tx, userId);
  });
}

export async function signOut(services: Uses<"db" | "hub">, id: string): Promise<void> {
  const signIn = await services.db.prisma.signIn.findUnique({ where: { id } });
  if (signIn) await changeAccess(services, signIn.userId, (tx) => tx.signIn.deleteMany({ where: { id } }));
}
