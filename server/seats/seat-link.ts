import { requireAccount } from "../accounts/organizations/permissions";
import { Refusal } from "../platform/refusal";
import { once, receiptKey, voidReceipts } from "../platform/retries";
import { accessRoom, isStandIn, visitorOf, type RoomRef } from "../room/access/access";
import { newSeatKey, seatUrlOf } from "../room/access/seat-keys";
import { lockingAccountOf } from "../room/access/seat-locks";
import { notForStandIns } from "../room/access/stand-in";
import { changeRoom, reviseRoom } from "../room/changes/change-room";
import type { RoomDraft } from "../room/changes/room-draft";
import { seatWithId, type Participant } from "../room/room-state";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";

// The link to a seat's page, which is its person's key.

interface NewLink {
  seatUrl: string;
}

export const seatNotFound = (): Refusal => new Refusal("seat_not_found", "This link opens no seat.");

function linkTaken(at: Date): Refusal {
  const takenAt = at.toISOString();
  return new Refusal("seat_link_taken", `This link was swapped for a new one at ${takenAt}.`, { takenAt });
}

/** Finds the seat that a key opens. If the key was an agent's and has been swapped, the refusal says when. */
export async function seatOfKey({ db, keyring }: Uses<"db" | "keyring">, key: string): Promise<Participant> {
  const hash = keyring.hash(key);
  const seat = await db.prisma.participant.findUnique({ where: { seatKeyHash: hash } });
  if (seat) return seat;
  const swapped = await db.prisma.participant.findUnique({ where: { agentKeyHash: hash } });
  throw swapped?.linkTakenAt ? linkTaken(swapped.linkTakenAt) : seatNotFound();
}

/** Ends the old link. The seat moves to the account of whoever is signed in, and leaves anyone else's. */
function giveNewLink({ services, origin, account }: Context, draft: RoomDraft, seat: Participant): NewLink {
  const key = newSeatKey(services.keyring);
  draft.updateParticipant(seat, { ...key, holderId: account?.userId ?? null, accountId: lockingAccountOf(account) });
  return { seatUrl: seatUrlOf(services.keyring, origin, key) };
}

export function replaceLink(context: Context, ref: RoomRef): Promise<NewLink> {
  return changeRoom(context.services, visitorOf(context, ref), "changeLink", async ({ tx, draft, access }) => {
    await voidReceipts(tx, { roomId: draft.room.id, participantId: access.participant.id });
    return giveNewLink(context, draft, access.participant);
  });
}

/**
 * Swaps the link that an agent was given for the person's own, once. An agent that does so itself cannot hide it: its
 * person then finds the old link taken. A retry needs the same secret key, since the old link opens nothing by then.
 */
export async function takeLink(context: Context, idempotencyKey: string | null | undefined): Promise<NewLink> {
  const { services, token } = context;
  const where = token && { agentKeyHash: services.keyring.hash(token) };
  const found = where && (await services.db.prisma.participant.findUnique({ where }));
  if (!found) throw seatNotFound();
  const { id: participantId, roomId } = found;
  const key = {
    scope: `take link ${participantId}`,
    idempotencyKey,
    body: {},
    about: () => ({ roomId, participantId }),
  };
  const done = await reviseRoom(services, roomId, (draft, tx) =>
    once(receiptKey<NewLink>(services.keyring, tx, key), () => {
      const seat = seatWithId(draft.room, participantId);
      if (seat.linkTakenAt) throw linkTaken(seat.linkTakenAt);
      accessRoom(draft.room, visitorOf(context, { roomId }), "identify");
      draft.updateParticipant(seat, { linkTakenAt: draft.now });
      return giveNewLink(context, draft, seat);
    }),
  );
  if (!done) throw seatNotFound();
  return done.result;
}

export function keepInDashboard(context: Context, ref: RoomRef): Promise<void> {
  const { userId: holderId } = requireAccount(context.account);
  return changeRoom(context.services, visitorOf(context, ref), "usePage", ({ draft, access }) => {
    if (isStandIn(access)) throw notForStandIns();
    const seat = access.participant;
    if (seat.holderId !== holderId) draft.updateParticipant(seat, { holderId });
  });
}
