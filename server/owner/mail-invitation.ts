import type { Account } from "../accounts/authenticate";
import { letter } from "../accounts/letters";
import { mayMailOwnWords } from "../accounts/mail-invitation";
import { ORGANIZATION_LIMITS } from "../accounts/organizations/limits";
import { countMailToStranger } from "../notices/mail/codes";
import { refusableMail } from "../notices/mail/letters";
import type { Transaction } from "../platform/database/database";
import { requireMail, sendMailForPage, type Mail } from "../platform/mail";
import { quoted } from "../platform/names";
import type { Context } from "../room/trpc";

// An invitation by mail may reach a stranger. An account that may mail its organization's invitations has their limits,
// and its mail has names in it. Anyone else has the limits of a code, and their mail holds no text that a user chose.

const HOW_TO_USE = `The link gives one seat, within ${ORGANIZATION_LIMITS.invitationDays} days, so do not forward it. You need no account, and taking the seat agrees to nothing.`;

/** The account in whose name the mail is written, if there is one. */
export async function namedSenderOf({ services, account }: Context): Promise<Account | null> {
  return account && (await mayMailOwnWords(services, account)) ? account : null;
}

export async function countInvitation(
  context: Context,
  tx: Transaction,
  sender: Account | null,
  { id, address }: { id: string; address: string },
): Promise<void> {
  const { config, limits } = context.services;
  requireMail(config, context.origin);
  if (!sender) await countMailToStranger(context, tx, { id, address });
  await limits.countMail("invitations", sender?.userId ?? context.client, address);
}

interface Mailing {
  id: string;
  to: string;
  url: string;
  roomName: string;
}

function mailOf({ services, origin }: Context, sender: Account | null, mailing: Mailing, name: string | null): Mail {
  const { id, to, url, roomName } = mailing;
  const subject = "An invitation to a room on Parlour";
  if (!sender) {
    const paragraphs = [
      "Someone invites you to take a seat in a room on Parlour, where people reach an agreement. To see the room:",
      url,
      `${HOW_TO_USE} If you expected no invitation, ignore this mail. To refuse mails like this one:`,
    ];
    return refusableMail(services.keyring, { id, origin, to }, { subject, paragraphs });
  }
  return {
    to,
    messageId: `<${id}@${new URL(origin).hostname}>`,
    ...letter(
      subject,
      `${quoted(sender.name)} invites ${name ? quoted(name) : "you"} to take a seat in the room ${quoted(roomName)} on Parlour. To see the room:`,
      url,
      `${HOW_TO_USE} If you do not know the sender, ignore this mail.`,
    ),
  };
}

/** Returns why the mail may not arrive. A retry sends it again only if the mail server has not taken it. */
export async function mailInvitation(
  context: Context,
  sender: Account | null,
  mailing: Mailing,
  isRetry: boolean,
): Promise<string | null> {
  const { services, client } = context;
  const { seatInvitation } = services.db.prisma;
  const { id, to } = mailing;
  const unsent = await seatInvitation.findFirst({ where: { id, mailedAt: null, usedAt: null } });
  if (!unsent) return null;
  if (isRetry) await services.limits.countMail("invitations", sender?.userId ?? client, to);
  const failure = await sendMailForPage(services, mailOf(context, sender, mailing, unsent.name));
  if (!failure) await seatInvitation.updateMany({ where: { id }, data: { mailedAt: new Date() } });
  return failure?.cause ?? null;
}
