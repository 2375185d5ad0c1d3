import { randomUUID } from "node:crypto";
import type { Account } from "../accounts/authenticate";
import { deadInvitation } from "../accounts/organizations/invitations";
import { ORGANIZATION_LIMITS } from "../accounts/organizations/limits";
import { oneSeatInvite } from "../invites/invites";
import type { SeatInvitation } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { once, receiptKey } from "../platform/retries";
import { newToken } from "../platform/secrets/tokens";
import { isUuid } from "../platform/validation";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { refuseIfLinksRevoked } from "../room/access/openness";
import { findSeatInvitation, refuseIfSeatsAreHeld } from "../room/access/seat-invitations";
import { changeRoom, type Change } from "../room/changes/change-room";
import { DAY_SECONDS } from "../room/changes/expiry";
import { withRules } from "../room/links";
import { refuseIfNoSeat } from "../room/participants/join-room";
import { invitationIn } from "../room/room-address";
import { termsOf, type RoomState } from "../room/room-state";
import { fixedRulesOf } from "../room/room-view";
import type { FixedRules, RoomView } from "../room/room.types";
import { invalidField } from "../room/terms/terms";
import type { Context } from "../room/trpc";
import type { SeatInvitationInput, SeatInvitationRequest } from "./invitation.inputs";
import { countInvitation, mailInvitation, namedSenderOf } from "./mail-invitation";
import { auditRoom } from "./room-access";

export interface SeatInvitationView {
  invitationId: string;
  note: string | null;
  /** Whom it was mailed to. */
  name?: string;
  email?: string;
  expiresAt: string;
}

interface InvitationLinks {
  url: string;
  /** What to paste to an agent. */
  invite: string;
}

export interface IssuedSeatInvitation extends SeatInvitationView, InvitationLinks {
  /** The link is valid whether or not its mail was sent. */
  mail?: { to: string; failure: string | null };
}

/** All that the holder of an invitation learns of the room before joining it. */
export type SeatOffer = Pick<RoomView, "roomId" | "name" | "topic" | "terms"> &
  FixedRules &
  InvitationLinks & { invitedName?: string };

function linksOf(origin: string, room: RoomState, token: string): InvitationLinks {
  const url = `${origin}/${room.id}/join/${token}`;
  return { url, invite: withRules(room, oneSeatInvite(`${origin}/api/v1/rooms/${room.id}`, url, token)) };
}

function viewOf({ id, note, name, email, expiresAt }: SeatInvitation): SeatInvitationView {
  const person = { name: name ?? undefined, email: email ?? undefined };
  return { invitationId: id, note, ...person, expiresAt: expiresAt.toISOString() };
}

async function storeInvitation(
  context: Context,
  change: Change<"manage">,
  { note = null, name = null, email = null }: SeatInvitationRequest,
  sender: Account | null,
): Promise<IssuedSeatInvitation> {
  const { openInvitations, invitationDays } = ORGANIZATION_LIMITS;
  const { tx, draft, access } = change;
  const { room, now } = draft;
  const unused = { roomId: room.id, usedAt: null };
  refuseIfNoSeat(room);
  // A new invitation to an address replaces the earlier one, so that one person never holds two seats.
  await tx.seatInvitation.deleteMany({
    where: { ...unused, OR: [{ expiresAt: { lte: now } }, ...(email ? [{ email }] : [])] },
  });
  await refuseIfSeatsAreHeld(tx, room);
  if ((await tx.seatInvitation.count({ where: unused })) >= openInvitations) {
    throw new Refusal("too_many_invitations", `A room may have ${openInvitations} open invitations.`);
  }
  const [id, token] = [randomUUID(), newToken("seatInvitation")];
  if (email) await countInvitation(context, tx, sender, { id, address: email });
  const expiresAt = new Date(+now + invitationDays * DAY_SECONDS * 1000);
  const tokenHash = context.services.keyring.hash(token);
  const stored = await tx.seatInvitation.create({
    data: {
      id,
      roomId: room.id,
      tokenHash,
      inviterId: access.member?.userId,
      note,
      name,
      email,
      createdAt: now,
      expiresAt,
    },
  });
  await auditRoom(change, access.member, "outsider_invited", note ?? email ?? "an outsider");
  return { ...viewOf(stored), ...linksOf(context.origin, room, token) };
}

/** Makes an invitation and, given an address, mails it. Only its hash is kept, so the link is shown this once. */
export async function inviteToSeat(context: Context, input: SeatInvitationInput): Promise<IssuedSeatInvitation> {
  const { services } = context;
  const { note = null, name, email, idempotencyKey } = input;
  if (name && !email) throw invalidField("name", "goes with `email`");
  const sender = email ? await namedSenderOf(context) : null;
  const { issued, roomName, isRetry } = await changeRoom(
    services,
    visitorOf(context, input),
    "manage",
    async (change) => {
      const { room } = change.draft;
      const roomId = room.id;
      refuseIfLinksRevoked(room);
      if (!room.membersOnly && !email)
        throw new Refusal("not_members_only", "Anyone with this room's link can take a seat.");
      const holder = change.access.member?.userId ?? "the manage link";
      const key = { scope: `invite ${roomId}`, holder, idempotencyKey, body: { note, name, email } };
      let isRetry = true;
      const issued = await once(
        receiptKey<IssuedSeatInvitation>(services.keyring, change.tx, { ...key, about: () => ({ roomId }) }),
        () => {
          isRetry = false;
          return storeInvitation(context, change, input, sender);
        },
      );
      return { issued, roomName: room.name, isRetry };
    },
  );
  if (!email) return issued;
  const mailing = { id: issued.invitationId, to: email, url: issued.url, roomName };
  return { ...issued, mail: { to: email, failure: await mailInvitation(context, sender, mailing, isRetry) } };
}

/** Lists the invitations that can still be used, newest first. */
export async function listSeatInvitations(context: Context, ref: RoomRef): Promise<SeatInvitationView[]> {
  const { services } = context;
  const { room } = await openRoom(services, visitorOf(context, ref), "manage");
  const invitations = await services.db.prisma.seatInvitation.findMany({
    where: { roomId: room.id, usedAt: null, expiresAt: { gt: new Date() } },
    orderBy: { createdAt: "desc" },
  });
  return invitations.map(viewOf);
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
    await auditRoom(change, change.access.member, "invitation_withdrawn", found.note ?? found.email ?? "an outsider");
  });
}

export async function readSeatOffer(
  context: Context,
  { roomId, invitation }: { roomId: string; invitation: string },
): Promise<SeatOffer> {
  const { services, origin } = context;
  const { usedAt, name } = await findSeatInvitation(services, roomId, invitation);
  if (usedAt) throw deadInvitation();
  const visitor = { ...visitorOf(context, { roomId }), isInvited: true };
  const { room } = await openRoom(services, visitor, "join");
  refuseIfNoSeat(room);
  const terms = termsOf(room);
  return {
    roomId: room.id,
    name: room.name,
    topic: room.topic,
    terms: terms.length > 0 ? terms : undefined,
    invitedName: name ?? undefined,
    ...fixedRulesOf(room),
    ...linksOf(origin, room, invitationIn(invitation) ?? ""),
  };
}
