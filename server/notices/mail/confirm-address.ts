import type { Transaction } from "../../platform/database/database";
import type { MailConfirmation, Prisma } from "../../platform/database/generated/client";
import { mailboxOf } from "../../platform/email-address";
import { requireMail } from "../../platform/mail";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { visitorOf } from "../../room/access/access";
import { changeRoom } from "../../room/changes/change-room";
import type { Context } from "../../room/trpc";
import { addChannel, changeChannels, lockChannel, listChannels } from "../channels";
import { NOTICES } from "../kinds";
import { CONFIRMATION, DAY_MS } from "../limits";
import type { CodeInput, EmailInput } from "../notice.inputs";
import type { Channels } from "../notice.types";
import { queueNotice } from "../queue-notice";

// An address is confirmed by typing a code on the seat's page. With a link in the mail, the owner of a mistyped address
// could confirm it, and would then be sent the seat's key.

type Asker = Pick<MailConfirmation, "mailboxHash" | "seatId" | "clientHash">;

const ago = (ms: number): Date => new Date(Date.now() - ms);

export function codeFor(keyring: Keyring, endpointId: string): string {
  const number = Buffer.from(keyring.hash(`mail code ${endpointId}`), "base64url").readUIntBE(0, 6);
  return String(number % 10 ** CONFIRMATION.digits).padStart(CONFIRMATION.digits, "0");
}

async function refuseTooMany(tx: Transaction, { mailboxHash, seatId, clientHash }: Asker): Promise<void> {
  const { perDay, declinedMs } = CONFIRMATION;
  const bounds: [Prisma.MailConfirmationWhereInput, number, number, string][] = [
    [{ mailboxHash, status: "declined" }, 1, declinedMs, "Whoever reads this address asked for no more codes."],
    [{ mailboxHash, status: "open" }, perDay.mailbox, DAY_MS, `An address gets ${perDay.mailbox} unused codes a day.`],
    [{ seatId }, perDay.seat, DAY_MS, `A seat may ask for ${perDay.seat} codes a day.`],
    [{ clientHash }, perDay.client, DAY_MS, `One client may ask for ${perDay.client} codes a day.`],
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

export function addEmail(context: Context, { address, ...ref }: EmailInput): Promise<Channels> {
  const { config, keyring } = context.services;
  return changeChannels(context, ref, async (change) => {
    const { tx, access } = change;
    requireMail(config, context.origin);
    const asker = {
      mailboxHash: keyring.hash(`mailbox ${mailboxOf(address)}`),
      clientHash: keyring.hash(`client ${context.client}`),
      seatId: access.participant.id,
    };
    // The limits apply across rooms and instances, so the room's lock is not enough.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('parlour mail codes'))`;
    await refuseTooMany(tx, asker);
    const endpointId = await addChannel(context, change, "email", { url: address });
    await tx.mailConfirmation.deleteMany({ where: { createdAt: { lte: ago(CONFIRMATION.declinedMs) } } });
    await tx.mailConfirmation.createMany({ data: { ...asker, endpointId, createdAt: new Date() } });
    await queueNotice(change, endpointId, NOTICES.code);
  });
}

export async function confirmEmail(context: Context, { channelId, code, ...ref }: CodeInput): Promise<Channels> {
  const { services } = context;
  // A wrong code has to be counted, so it is refused only after the commit.
  const problem = await changeRoom(services, visitorOf(context, ref), "changeLink", async (change) => {
    const { tx } = change;
    const { id: endpointId, awaitsCode } = await lockChannel(change, channelId);
    if (!awaitsCode) return null;
    const isRight = code === codeFor(services.keyring, endpointId);
    const { count } = await tx.mailConfirmation.updateMany({
      where: { endpointId, wrongCodes: { lt: CONFIRMATION.wrongCodes }, createdAt: { gt: ago(DAY_MS) } },
      data: isRight ? { status: "confirmed" } : { wrongCodes: { increment: 1 } },
    });
    if (count === 0) return `A code ends after a day or ${CONFIRMATION.wrongCodes} wrong tries. Ask for a new one.`;
    if (!isRight) return "That is not the code that we sent.";
    await tx.webhookEndpoint.updateMany({ where: { id: endpointId }, data: { awaitsCode: false } });
    return null;
  });
  if (problem) throw new Refusal("wrong_code", problem, { field: "code" });
  return listChannels(context, ref);
}
