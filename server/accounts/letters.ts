import type { Mail } from "../platform/mail";
import { ORGANIZATION_LIMITS } from "./organizations/limits";
import type { InvitationOffer } from "./organizations/organization.types";

type Letter = Pick<Mail, "subject" | "text">;

export const letter = (subject: string, ...paragraphs: string[]): Letter => ({
  subject,
  text: `${paragraphs.join("\n\n")}\n`,
});

// Anyone can have the next two mails sent to a stranger, so they contain no text that a user chose.

export function resetLetter(url: string): Letter {
  return letter(
    "Reset your Parlour password",
    "Someone asked to reset the password of the Parlour account with this address. To choose a new one:",
    url,
    "The link works once, within an hour. If you did not ask, ignore this mail: nothing has changed.",
  );
}

export function confirmationLetter(url: string): Letter {
  return letter(
    "Confirm your address for Parlour",
    "A Parlour account was made with this address. If it is yours, confirm it:",
    url,
    "The link works for three days. If you made no account, ignore this mail.",
  );
}

export function invitationLetter(url: string, { inviterName, organizationName, role }: InvitationOffer): Letter {
  return letter(
    "An invitation to Parlour",
    `${JSON.stringify(inviterName)} invites you to the organization ${JSON.stringify(organizationName)} on Parlour, with the role ${role}. To join:`,
    url,
    `The link admits one person, within ${ORGANIZATION_LIMITS.invitationDays} days, so do not forward it. If you do not know the sender, ignore this mail.`,
  );
}
