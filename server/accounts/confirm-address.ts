import { canMail, requireMail, sendMailForPage } from "../platform/mail";
import type { Uses } from "../platform/platform";
import { isRefusal, Refusal } from "../platform/refusal";
import { deadLink, issueLink, liveLink } from "./account-links";
import type { Account } from "./authenticate";
import { confirmationLetter } from "./letters";
import type { CallContext } from "./trpc";

type Person = Pick<Account, "userId" | "email">;

export async function isConfirmed({ db }: Uses<"db">, { userId }: Person): Promise<boolean> {
  return (await db.prisma.user.count({ where: { id: userId, confirmedAt: { not: null } } })) > 0;
}

export async function mailConfirmation({ services, origin, client }: CallContext, person: Person): Promise<void> {
  const { userId, email } = person;
  requireMail(services.config, origin);
  if (!email) throw new Refusal("invalid_request", "Your provider gave no address for this account.");
  await services.limits.countMail("confirmations", client, email);
  const { url } = await issueLink(services, origin, { userId, purpose: "confirm" });
  const failure = await sendMailForPage(services, { to: email, ...confirmationLetter(url) });
  if (failure) throw new Refusal("mail_not_sent", failure.cause);
}

/** Sends the confirmation mail in the background. If that fails, the account's page can send another. */
export function mailConfirmationInBackground(context: CallContext, person: Person): void {
  const { config, log } = context.services;
  if (!canMail(config, context.origin)) return;
  mailConfirmation(context, person).catch((err: unknown) => {
    if (!isRefusal(err)) log.error({ err }, "A confirmation failed");
  });
}

/** Needs the account's own sign-in, or an address's owner could confirm it for a stranger who used it. */
export function confirmAddress(
  { db, keyring }: Uses<"db" | "keyring">,
  { userId }: Person,
  token: string,
): Promise<void> {
  return db.prisma.$transaction(async (tx) => {
    const link = await tx.accountLink.findFirst({ where: liveLink(keyring, token, ["confirm"]) });
    if (!link) throw deadLink();
    if (link.userId !== userId) {
      const hint = "Sign in with the address that it was sent to.";
      throw new Refusal("invalid_account_link", "This link is for another account.", {}, hint);
    }
    await tx.user.updateMany({ where: { id: userId }, data: { confirmedAt: new Date() } });
    await tx.accountLink.deleteMany({ where: { userId, purpose: "confirm" } });
  });
}
