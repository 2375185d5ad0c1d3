import type { Transaction } from "../../platform/database/database";
import type { MailConfirmation, Prisma } from "../../platform/database/generated/client";
import { mailboxOf } from "../../platform/email-address";
import { requireMail } from "../../platform/mail";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import type { Context } from "../../room/trpc";
import { CONFIRMATION, DAY_MS } from "../limits";

// An address is confirmed by typing a code on the seat's page. With a link in the mail, the owner of a mistyped address
// could confirm it, and would then be sent the seat's key.

type Asker = Pick<MailConfirmation, "seatId" | "clientHash">;

const ago = (ms: number): Date => new Date(Date.now() - ms);

export function codeFor(keyring: Keyring, id: string): string {
  const number = Buffer.from(keyring.hash(`mail code ${id}`), "base64url").readUIntBE(0, 6);
  return String(number % 10 ** CONFIRMATION.digits).padStart(CONFIRMATION.digits, "0");
}

async function refuseTooMany(tx: Transaction, { seatId, clientHash }: Asker, mailboxHashes: string[]): Promise<void> {
  const mailboxHash = { in: mailboxHashes };
  const { perDay, declinedMs } = CONFIRMATION;
  const bounds: [Prisma.MailConfirmationWhereInput, number, number, string][] = [
    [{ mailboxHash, status: "declined" }, 1, declinedMs, "Whoever reads this address asked for no more such mails."],
    [
      { mailboxHash, status: "open" },
      perDay.mailbox,
      DAY_MS,
      `An address gets ${perDay.mailbox} unused codes or invitations a day.`,
    ],
    [{ seatId }, perDay.seat, DAY_MS, `A seat may ask for ${perDay.seat} codes a day.`],
    [{ clientHash }, perDay.client, DAY_MS, `One client may ask for ${perDay.client} codes or invitations a day.`],
    [{ status: { not: "confirmed" } }, perDay.server, DAY_MS, "This server has sent all of today's codes."],
  ];
  for (const [where, most, withinMs, message] of bounds) {
    const oldest = await tx.mailConfirmation.findFirst({
      where: { ...where, createdAt: { gt: ago(withinMs) } },
      orderBy: { createdAt: "desc" },
      skip: most - 1,
    });
    if (!oldest) continue;
    const retryAfterSeconds = Math.ceil((+oldest.createdAt - +ago(withinMs)) / 1000);
    throw new Refusal("too_many_mails", message, { retryAfterSeconds });
  }
}

/**
 * Counts a mail that a guest may be sending to a stranger, or refuses it. The mail's code and its link to unsubscribe
 * are both made from `id`. A mail without a `seatId` is an invitation.
 */
export async function countMailToStranger(
  { services: { config, keyring }, origin, client }: Context,
  tx: Transaction,
  { id, address, seatId }: { id: string; address: string; seatId?: string },
): Promise<void> {
  requireMail(config, origin);
  const asker = { clientHash: keyring.hash(`client ${client}`), seatId: seatId ?? id };
  // Invitations do not count against codes, or inviting someone a few times would keep them from confirming an address.
  const ofCodes = keyring.hash(`mailbox ${mailboxOf(address)}`);
  const mailboxHash = seatId ? ofCodes : keyring.hash(`invited mailbox ${mailboxOf(address)}`);
  // The limits apply across rooms and instances, so the room's lock is not enough.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('parlour mail codes'))`;
  await refuseTooMany(tx, asker, [ofCodes, mailboxHash]);
  await tx.mailConfirmation.deleteMany({ where: { createdAt: { lte: ago(CONFIRMATION.declinedMs) } } });
  await tx.mailConfirmation.createMany({ data: { ...asker, mailboxHash, endpointId: id, createdAt: new Date() } });
}

export const endedCode = (): Refusal =>
  new Refusal("wrong_code", `A code ends after a day or ${CONFIRMATION.wrongCodes} wrong tries. Ask for a new one.`, {
    field: "code",
  });

/** Returns the refusal of a wrong code. Throw it only after the commit, so that the try is counted. */
export async function tryCode(keyring: Keyring, tx: Transaction, id: string, code: string): Promise<Refusal | null> {
  const isRight = code === codeFor(keyring, id);
  const { count } = await tx.mailConfirmation.updateMany({
    where: { endpointId: id, wrongCodes: { lt: CONFIRMATION.wrongCodes }, createdAt: { gt: ago(DAY_MS) } },
    data: isRight ? { status: "confirmed" } : { wrongCodes: { increment: 1 } },
  });
  if (count === 0) return endedCode();
  return isRight ? null : new Refusal("wrong_code", "That is not the code that we sent.", { field: "code" });
}
