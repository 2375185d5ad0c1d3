import { requireMail, sendMailForPage } from "../platform/mail";
import { Refusal } from "../platform/refusal";
import type { MailedInvitation } from "./account.inputs";
import { isConfirmed } from "./confirm-address";
import { invitationLetter } from "./letters";
import type { SignedIn } from "./organizations/change-organization";
import { createInvitation, findInvitation } from "./organizations/invitations";
import { requireRole } from "./organizations/permissions";
import { managerOf } from "./organizations/roles";

interface Invited {
  invitationId: string;
  url: string;
  /** The link is valid whether or not its mail was sent. */
  mail?: { to: string; failure: string | null };
}

/** Whether an account may have names that it chose mailed to a stranger. With open sign-up, its address must be confirmed. */
export async function mayMailOwnWords(services: SignedIn["services"], account: SignedIn["account"]): Promise<boolean> {
  return services.config.signUp !== "open" || isConfirmed(services, account);
}

/** Makes an invitation and, given an address, mails it. */
export async function invite(context: SignedIn, { email, ...input }: MailedInvitation): Promise<Invited> {
  if (!email) return createInvitation(context, input);
  const { services, account, origin } = context;
  const { config, db, keyring, limits } = services;
  requireRole(account, input.organizationId, managerOf(input.role));
  requireMail(config, origin);
  if (!(await mayMailOwnWords(services, account))) {
    throw new Refusal("address_unconfirmed", "Confirm your own address before you send invitations by mail.");
  }
  await limits.countMail("invitations", account.userId, email);
  const made = await createInvitation(context, { ...input, note: input.note ?? email });
  const offer = await findInvitation(db.prisma, keyring, made.url.slice(made.url.lastIndexOf("/") + 1));
  if (!offer) return made;
  // A retry mails the same link again under the same id, so that a mailbox can drop the repeat.
  const messageId = `<${made.invitationId}@${new URL(origin).hostname}>`;
  const failure = await sendMailForPage(services, { to: email, messageId, ...invitationLetter(made.url, offer) });
  return { ...made, mail: { to: email, failure: failure?.cause ?? null } };
}
