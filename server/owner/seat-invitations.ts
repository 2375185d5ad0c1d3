import { randomUUID } from "node:crypto";
import { deadInvitation } from "../accounts/organizations/invitations";
import { ORGANIZATION_LIMITS } from "../accounts/organizations/limits";
import { requireAccount } from "../accounts/organizations/permissions";
import { oneSeatInvite } from "../invites/invites";
import { Refusal } from "../platform/refusal";
import { once, receiptKey } from "../platform/retries";
import { newToken } from "../platform/secrets/tokens";
import { isUuid } from "../platform/validation";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { refuseIfLinksRevoked } from "../room/access/openness";
import { findSeatInvitation } from "../room/access/seat-invitations";
import { changeRoom } from "../room/changes/change-room";
import { DAY_SECONDS } from "../room/changes/expiry";
import { withRules } from "../room/links";
import { refuseIfNoSeat } from "../room/participants/join-room";
import { invitationIn } from "../room/room-address";
import { termsOf, type RoomState } from "../room/room-state";
import { fixedRulesOf } from "../room/room-view";
import type { FixedRules, RoomView } from "../room/room.types";
import type { Context } from "../room/trpc";
import { auditRoom } from "./room-access";

export interface SeatInvitationView {
  invitationId: string;
  note: string | null;
  expiresAt: string;
}

interface InvitationLinks {
  url: string;
  /** What to paste to an agent. */
  invite: string;
}

export type IssuedSeatInvitation = SeatInvitationView & InvitationLinks;

/** All that the holder of an invitation learns of the room before joining it. */
export type SeatOffer = Pick<RoomView, "roomId" | "name" | "topic" | "terms"> & FixedRules & InvitationLinks;

function linksOf(origin: string, room: RoomState, token: string): InvitationLinks {
  const url = `${origin}/${room.id}/join/${token}`;
  return { url, invite: withRules(room, oneSeatInvite(`${origin}/api/v1/rooms/${room.id}`, url, token)) };
}

/** Only its hash is kept, so the link is shown this once. */
export function inviteToSeat(
  context: Context,
  { note = null, idempotencyKey, ...ref }: RoomRef & { note?: string | null; idempotencyKey?: string | null },
): Promise<IssuedSeatInvitation> {
  const { services, origin } = context;
  const { openInvitations, invitationDays } = ORGANIZATION_LIMITS;
  return changeRoom(services, visitorOf(context, ref), "manage", (change) => {
    const { tx, draft, access } = change;
    const { room, now } = draft;
    const roomId = room.id;
    refuseIfLinksRevoked(room);
    if (!room.membersOnly) throw new Refusal("not_members_only", "Anyone with this room's link can take a seat.");
    const inviter = requireAccount(access.member);
    const key = { scope: `invite ${roomId}`, holder: inviter.userId, idempotencyKey, body: { note } };
    return once(
      receiptKey<IssuedSeatInvitation>(services.keyring, tx, { ...key, about: () => ({ roomId }) }),
      async () => {
        refuseIfNoSeat(room);
        await tx.seatInvitation.deleteMany({ where: { roomId, usedAt: null, expiresAt: { lte: now } } });
        if ((await tx.seatInvitation.count({ where: { roomId, usedAt: null } })) >= openInvitations) {
          throw new Refusal("too_many_invitations", `A room may have ${openInvitations} open invitations.`);
        }
        const [id, token] = [randomUUID(), newToken("seatInvitation")];
        const expiresAt = new Date(+now + invitationDays * DAY_SECONDS * 1000);
        const tokenHash = services.keyring.hash(token);
        await tx.seatInvitation.createMany({
          data: { id, roomId, tokenHash, inviterId: inviter.userId, note, createdAt: now, expiresAt },
        });
        await auditRoom(change, inviter, "outsider_invited", note ?? "an outsider");
        return { invitationId: id, note, expiresAt: expiresAt.toISOString(), ...linksOf(origin, room, token) };
      },
    );
  });
}

/** Lists the invitations that can still be used, newest first. */
export async function listSeatInvitations(context: Context, ref: RoomRef): Promise<SeatInvitationView[]> {
  const { services } = context;
  const { room } = await openRoom(services, visitorOf(context, ref), "manage");
  const invitations = await services.db.prisma.seatInvitation.findMany({
    where: { roomId: room.id, usedAt: null, expiresAt: { gt: new Date() } },
    orderBy: { createdAt: "desc" },
  });
  return invitations.map(({ id, note, expiresAt }) => ({ invitationId: id, note, expiresAt: expiresAt.toISOString() }));
}

export function withdrawSeatInvitation(
  context: Context,
  { invitationId: id, ...ref }: RoomRef & { invitationId: string },
): Promise<void> {
  return changeRoom(context.services, visitorOf(context, ref), "manage", async (change) => {
    const where = { id, roomId: change.draft.room.id, usedAt: null };
    const found = isUuid(id) ? await change.tx.seatInvitation.findFirst({ where }) : null;
    if (!found) {
      const hint = "List the room's invitations. If it was used, remove the participant instead.";
      throw new Refusal("invitation_not_found", "The room has no such open invitation.", {}, hint);
    }
    await change.tx.seatInvitation.deleteMany({ where });
    await auditRoom(change, change.access.member, "invitation_withdrawn", found.note ?? "an outsider");
  });
}

export async function readSeatOffer(
  context: Context,
  { roomId, invitation }: { roomId: string; invitation: string },
): Promise<SeatOffer> {
  const { services, origin } = context;
  if ((await findSeatInvitation(services, roomId, invitation)).usedAt) throw deadInvitation();
  const visitor = { ...visitorOf(context, { roomId }), isInvited: true };
  const { room } = await openRoom(services, visitor, "join");
  refuseIfNoSeat(room);
  const terms = termsOf(room);
  return {
    roomId: room.id,
    name: room.name,
    topic: room.topic,
    terms: terms.length > 0 ? terms : undefined,
    ...fixedRulesOf(room),
    ...linksOf(origin, room, invitationIn(invitation) ?? ""),
  };
}
