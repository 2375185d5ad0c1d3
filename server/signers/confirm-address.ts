import { randomUUID } from "node:crypto";
import { DAY_MS } from "../notices/limits";
import { countMailToStranger, endedCode, tryCode } from "../notices/mail/codes";
import { codeLetter, refusableMail } from "../notices/mail/letters";
import type { EmailInput } from "../notices/notice.inputs";
import { sendMailForPage } from "../platform/mail";
import { Refusal } from "../platform/refusal";
import { issueTicket, readTicket } from "../platform/secrets/tickets";
import { accessRoom, visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { unlockTokenFor } from "../room/access/seat-locks";
import { changeRoom } from "../room/changes/change-room";
import { requires } from "../room/requirements";
import type { Context } from "../room/trpc";
import { accountsAddressOf, changePerson, openOwnPage } from "./seat-person";
import type { EnterCodeInput } from "./signer.inputs";
import type { MailedCode, Unlocked } from "./signer.types";

// A mailed code either gives a seat its confirmed address, or unlocks a seat that has that address already.

interface AskedCode {
  id: string;
  address: string;
  seatId: string;
}

const REASONS = {
  confirm: "to name this address as theirs in an agreement, where the other parties will see it",
  unlock: "to unlock, in a new browser, a seat that you confirmed this address for",
};

async function mailCode(context: Context, seatId: string, address: string, reason: string): Promise<MailedCode> {
  const { services, origin } = context;
  const { db, keyring } = services;
  const asked: AskedCode = { id: randomUUID(), address, seatId };
  const { id } = asked;
  await db.prisma.$transaction((tx) => countMailToStranger(context, tx, asked));
  const mail = refusableMail(keyring, { id, origin, to: address }, codeLetter(keyring, id, reason));
  const failure = await sendMailForPage(services, mail);
  if (failure?.refused) throw new Refusal("mail_not_sent", failure.cause);
  return { ticket: issueTicket(keyring, "code", asked, DAY_MS), address, problem: failure?.cause ?? null };
}

/** Mails a code. Returns null instead if the caller's account has confirmed this address, which then locks the seat too. */
export async function addAddress(context: Context, { address, ...ref }: EmailInput): Promise<MailedCode | null> {
  const { services, account } = context;
  const visitor = visitorOf(context, ref);
  const { participant } = await openRoom(services, visitor, "changeLink");
  if (!account || address !== (await accountsAddressOf(context)))
    return mailCode(context, participant.id, address, REASONS.confirm);
  await changeRoom(services, visitor, "changeLink", async (change) => {
    const seat = change.access.participant;
    await changePerson(change, seat, { email: address });
    change.draft.updateParticipant(seat, { accountId: account.userId, holderId: account.userId });
  });
  return null;
}

export async function mailUnlockCode(context: Context, ref: RoomRef): Promise<MailedCode> {
  const { id, email } = (await openOwnPage(context, ref)).participant;
  if (!email) throw new Refusal("invalid_request", "This seat has no confirmed address to send a code to.");
  return mailCode(context, id, email, REASONS.unlock);
}

export async function enterCode(context: Context, { ticket, code, ...ref }: EnterCodeInput): Promise<Unlocked> {
  const { services } = context;
  const { keyring } = services;
  const { id: seatId } = (await openOwnPage(context, ref)).participant;
  const asked = readTicket(keyring, "code", ticket) as AskedCode | undefined;
  if (asked?.seatId !== seatId) throw endedCode();
  const visitor = visitorOf(context, ref);
  const refusal = await changeRoom(services, visitor, "identify", async (change) => {
    const seat = change.access.participant;
    // The seat may have been locked since this code was asked for.
    if (seat.email !== asked.address) accessRoom(change.draft.room, visitor, "changeLink");
    const wrong = await tryCode(keyring, change.tx, asked.id, code);
    if (!wrong) await changePerson(change, seat, { email: asked.address });
    return wrong;
  });
  if (refusal) throw refusal;
  return { unlockToken: unlockTokenFor(keyring, { seatId, lock: `email ${asked.address}` }) };
}

export function removeAddress(context: Context, ref: RoomRef): Promise<void> {
  return changeRoom(context.services, visitorOf(context, ref), "changeLink", (change) => {
    if (requires(change.draft.room, "email")) {
      const hint = "Confirm another address in its place.";
      throw new Refusal("invalid_request", "This room requires a confirmed address.", {}, hint);
    }
    return changePerson(change, change.access.participant, { email: null });
  });
}
