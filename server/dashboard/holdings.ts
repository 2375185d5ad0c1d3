import type { SignedIn } from "../accounts/organizations/change-organization";
import { checkRemoval } from "../accounts/organizations/members";
import type { MemberRef } from "../accounts/organizations/organization.inputs";
import { isAtLeast, type Role } from "../accounts/organizations/roles";
import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import type { Holding, Holdings } from "./holdings.types";

const NAMED = 5;

/** `home` is the room or the app that it belongs to. */
export interface HeldThing {
  id: string;
  name: string;
  home: { id: string; name: string };
}

const NAME = { select: { id: true, name: true } } as const;
const heldBy = (userId: string): Prisma.ParticipantWhereInput[] => [{ takerId: userId }, { holderId: userId }];

async function findSeats(db: Transaction, where: Prisma.ParticipantWhereInput): Promise<HeldThing[]> {
  const select = { ...NAME.select, room: NAME };
  const seats = await db.participant.findMany({ where: { ...where, seatKeyHash: { not: null } }, select });
  return seats.map(({ id, name, room }) => ({ id, name: `${name} in ${room.name}`, home: room }));
}

/** `role` is the remover's. A member who leaves can close access only to the rooms that they manage. */
export async function findHoldings(
  db: Transaction,
  { organizationId, userId }: MemberRef,
  role: Role,
): Promise<Record<Holding, HeldThing[]>> {
  const managed = { organizationId, makerId: isAtLeast(role, "admin") ? undefined : userId };
  const rooms = await db.room.findMany({
    where: { ...managed, admission: { not: "app" }, membersOnly: false, linksRevokedAt: null },
    orderBy: { activeAt: "desc" },
    select: {
      ...NAME.select,
      makerId: true,
      participants: { where: { OR: [{ userId }, ...heldBy(userId)] }, select: { id: true } },
    },
  });
  const links = rooms.map(({ makerId, participants, ...room }) => ({
    ...room,
    home: room,
    isTheirs: makerId === userId || participants.length > 0,
  }));
  const seats = await findSeats(db, { room: { organizationId }, OR: heldBy(userId) });
  const invitations = await db.seatInvitation.findMany({
    where: { inviterId: userId, room: managed, seatId: { notIn: seats.map(({ id }) => id), not: null } },
    select: { seatId: true },
  });
  const guests = await findSeats(db, { id: { in: invitations.flatMap(({ seatId }) => seatId ?? []) } });
  const webhooks = await db.webhookEndpoint.findMany({
    where: { disabledAt: null, makerId: userId, OR: [{ room: { organizationId } }, { app: { organizationId } }] },
    select: { id: true, room: NAME, app: NAME },
  });
  const keys = await db.appKey.findMany({
    where: { app: { organizationId }, makerId: userId },
    select: { ...NAME.select, app: NAME },
  });
  return {
    links: links.filter(({ isTheirs }) => isTheirs),
    otherLinks: links.filter(({ isTheirs }) => !isTheirs),
    seats,
    guests,
    webhooks: webhooks.flatMap(({ id, room, app }) => {
      const home = room ?? app;
      return home ? { id, name: home.name, home } : [];
    }),
    keys: keys.map(({ id, name, app }) => ({ id, name: `${name} of ${app.name}`, home: app })),
  };
}

/** What a person would still hold without their membership, for whoever may remove them. */
export async function describeHoldings(context: SignedIn, member: MemberRef): Promise<Holdings> {
  const { prisma } = context.services.db;
  const held = await findHoldings(prisma, member, (await checkRemoval(prisma, context.account, member)).role);
  const summaryOf = (things: HeldThing[]): Holdings[Holding] => ({
    count: things.length,
    firstNames: things.slice(0, NAMED).map(({ name }) => name),
  });
  return {
    links: summaryOf(held.links),
    otherLinks: summaryOf(held.otherLinks),
    seats: summaryOf(held.seats),
    guests: summaryOf(held.guests),
    webhooks: summaryOf(held.webhooks),
    keys: summaryOf(held.keys),
  };
}
