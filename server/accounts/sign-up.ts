import type { Transaction } from "../platform/database/database";
import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { hashPassword } from "../platform/secrets/passwords";
import type { SignUpInput } from "./account.inputs";
import { mailConfirmationInBackground } from "./confirm-address";
import { createUser, type NewUser } from "./create-user";
import { acceptInvitation, deadInvitation, findInvitation } from "./organizations/invitations";
import { requirePasswordLogin } from "./private-server";
import type { CallContext } from "./trpc";

export async function isSignUpOpen({ config }: Uses<"config">, db: Transaction): Promise<boolean> {
  if (config.signUp !== "invite after the first") return config.signUp === "open";
  return !(await db.user.findFirst({ select: { id: true } }));
}

async function refuseUnlessSignUpIsOpen(
  services: Uses<"config" | "keyring">,
  db: Transaction,
  invitation: string | undefined,
): Promise<void> {
  if (invitation) {
    if (await findInvitation(db, services.keyring, invitation)) return;
    throw deadInvitation();
  }
  if (await isSignUpOpen(services, db)) return;
  throw new Refusal("invitation_required", "This server makes accounts by invitation only.");
}

/** Creates an account if `SIGNUP` or an invitation allows it, and accepts that invitation. Returns the account's id. */
export async function admitUser(
  services: Uses<"config" | "keyring">,
  tx: Transaction,
  user: NewUser,
  invitation: string | undefined,
): Promise<string> {
  // Sign-ups take turns, so that only one can be the first.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('parlour sign-up'))`;
  await refuseUnlessSignUpIsOpen(services, tx, invitation);
  const userId = await createUser(tx, user);
  if (invitation) await acceptInvitation(tx, services.keyring, { token: invitation, userId, actor: user });
  return userId;
}

export async function signUp(
  context: CallContext,
  { password, invitation, ...person }: SignUpInput,
): Promise<{ userId: string }> {
  const { services, client } = context;
  requirePasswordLogin(services);
  const { prisma } = services.db;
  // These two checks come first, because hashing the password is slow.
  await services.limits.count("sign-ups", client);
  await refuseUnlessSignUpIsOpen(services, prisma, invitation);
  const user = { ...person, passwordHash: await hashPassword(password) };
  const userId = await prisma.$transaction((tx) => admitUser(services, tx, user, invitation));
  mailConfirmationInBackground(context, { userId, email: person.email });
  return { userId };
}
