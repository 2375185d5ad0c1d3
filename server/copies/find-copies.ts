import type { Account } from "../accounts/authenticate";
import { hasScope } from "../accounts/organizations/permissions";
import { isAtLeast, type Role } from "../accounts/organizations/roles";
import type { DocumentRef } from "../documents/document.inputs";
import type { Transaction } from "../platform/database/database";
import type { Copy, Prisma } from "../platform/database/generated/client";
import { isRefusal, Refusal } from "../platform/refusal";
import { isUuid } from "../platform/validation";
import { reviseRoom } from "../room/changes/change-room";
import { namePasswordHashOf } from "../room/participants/reserved-names";
import { hasExpired } from "../room/room-state";
import type { RoomWriting } from "../room/services";
import type { Context } from "../room/trpc";
import { keepEveryonesCopies } from "./keep-copies";

export const stillKept = (): Prisma.CopyWhereInput => ({ keptUntil: { gt: new Date() } });

/** An organization's copies open for its admins, and for the member who held the seat. */
export function openToAccount(account: Account): Prisma.CopyWhereInput {
  const memberships = hasScope(account, "msg:read") ? account.memberships : [];
  const whereAtLeast = (least: Role): Prisma.CopyWhereInput => ({
    organizationId: { in: memberships.filter(({ role }) => isAtLeast(role, least)).map((each) => each.organizationId) },
  });
  return { secretHash: null, OR: [whereAtLeast("admin"), { ...whereAtLeast("member"), memberId: account.userId }] };
}

async function belongsToFormerMember(
  db: Transaction,
  { secretHash, organizationId, memberId }: Copy,
): Promise<boolean> {
  if (!secretHash || !organizationId || !memberId) return false;
  return (
    (await db.organization.count({ where: { id: organizationId, memberships: { none: { userId: memberId } } } })) > 0
  );
}

export async function findCopiesWhere(db: Transaction, where: Prisma.CopyWhereInput): Promise<Copy[]> {
  const open: Copy[] = [];
  for (const copy of await db.copy.findMany({ where: { ...stillKept(), AND: where }, orderBy: { keptUntil: "desc" } }))
    if (!(await belongsToFormerMember(db, copy))) open.push(copy);
  return open;
}

/** Makes an expired room's copies now. The room lets nobody in, and the sweep may not have made them yet. */
export async function keepIfExpired(services: RoomWriting, roomId: string): Promise<void> {
  const room = await services.rooms.current(roomId);
  if (!room?.agreedVersion || !hasExpired(room)) return;
  await reviseRoom(services, room.id, ({ base }, tx) => keepEveryonesCopies(tx, base));
}

/** The copies of a room that the caller's token, name password or account opens, longest kept first. */
export async function findCopies(context: Context, { roomId: givenId, namePassword }: DocumentRef): Promise<Copy[]> {
  const { services, token, account, client } = context;
  const { keyring, db, limits } = services;
  const roomId = givenId.toLowerCase();
  if (!isUuid(roomId) || !(token ?? namePassword ?? account)) return [];
  await keepIfExpired(services, roomId);
  const bySecret = (...hashes: string[]): Promise<Copy[]> =>
    findCopiesWhere(db.prisma, { roomId, secretHash: { in: hashes } });

  const byToken = token ? await bySecret(keyring.hash(token)) : [];
  if (byToken.length > 0) return byToken;
  if (!namePassword) return account ? findCopiesWhere(db.prisma, { roomId, ...openToAccount(account) }) : [];
  return limits
    .guess({ client, scope: roomId, targets: ["a copy"] }, async () => {
      // A caller that cannot set a header gives its token as the password.
      const found = await bySecret(
        namePasswordHashOf(keyring, { id: roomId }, namePassword),
        keyring.hash(namePassword),
      );
      if (found.length === 0) throw new Refusal("wrong_name_password", "This password opens no copy.");
      return found;
    })
    .catch((error: unknown) => {
      if (isRefusal(error, "wrong_name_password")) return [];
      throw error;
    });
}
