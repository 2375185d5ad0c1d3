import { letter } from "../accounts/letters";
import { findCopiesWhere } from "../copies/find-copies";
import { requireMail, sendMail } from "../platform/mail";
import { isRefusal, Refusal } from "../platform/refusal";
import { issueTicket, readTicket } from "../platform/secrets/tickets";
import { seatUrlOf } from "../room/access/seat-keys";
import { unlockTokenFor } from "../room/access/seat-locks";
import type { Participant } from "../room/room-state";
import type { Context } from "../room/trpc";
import type { FoundSeat } from "./signer.types";

// A mailed link lists the seats of one confirmed address, and unlocks them. It changes no seat's link, so a stranger who
// asks for it ends nothing.

/** This is longer than the hour for which mails are counted, so a stranger who uses them up leaves a link that works. */
const LINK_HOURS = 2;
const SHOWN_SEATS = 100;

async function seatsOf({ services: { db, keyring }, origin }: Context, email: string): Promise<FoundSeat[]> {
  const found = (
    seatId: string,
    seat: Pick<Participant, "name" | "encryptedSeatKey">,
    roomName: string | null,
  ): FoundSeat => ({
    seatUrl: seatUrlOf(keyring, origin, seat),
    name: seat.name,
    roomName,
    unlockToken: unlockTokenFor(keyring, { seatId, lock: `email ${email}` }),
  });
  const seats = await db.prisma.participant.findMany({
    where: { email, encryptedSeatKey: { not: null }, room: { linksRevokedAt: null } },
    orderBy: { joinedAt: "desc" },
    take: SHOWN_SEATS,
    include: { room: { select: { name: true } } },
  });
  const copies = await findCopiesWhere(db.prisma, { email, participantId: { notIn: seats.map(({ id }) => id) } });
  return [
    ...seats.map((seat) => found(seat.id, seat, seat.room.name)),
    ...copies.slice(0, SHOWN_SEATS).map((copy) => found(copy.participantId, copy, null)),
  ];
}

async function mailIfItHasSeats(context: Context, address: string): Promise<void> {
  const { services, origin, client } = context;
  if ((await seatsOf(context, address)).length === 0) return;
  await services.limits.countMail("links to its seats", client, address);
  const ticket = issueTicket(services.keyring, "way back", address, LINK_HOURS * 3600 * 1000);
  await sendMail(services, {
    to: address,
    ...letter(
      "Your seats on Parlour",
      "Someone asked for the way back to the seats that you confirmed this address for. This link lists them:",
      `${origin}/find-seat/${ticket}`,
      `It works for ${LINK_HOURS} hours. Whoever has it can act for you, so do not forward this mail. If you did not ask, ignore it: nothing has changed.`,
    ),
  });
}

/** The work goes on after the reply, so that neither the reply nor its timing says whether the address has a seat. */
export function mailWayBack(context: Context, address: string): void {
  const { config, log } = context.services;
  requireMail(config, context.origin);
  mailIfItHasSeats(context, address).catch((err: unknown) => {
    if (!isRefusal(err)) log.error({ err }, "The way back to a seat was not mailed");
  });
}

export function findSeats(context: Context, ticket: string): Promise<FoundSeat[]> {
  const address = readTicket(context.services.keyring, "way back", ticket);
  if (typeof address === "string") return seatsOf(context, address);
  const message = `This link is incomplete, or more than ${LINK_HOURS} hours old.`;
  throw new Refusal("seat_not_found", message, {}, "Ask for a new one at /find-seat.");
}
