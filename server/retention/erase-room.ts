import { recordAudit, type Actor } from "../accounts/organizations/audit";
import { eraseCopies, eraseLeftoverPdfs } from "../copies/erase-copies";
import { keepCopiesBeforeErasing } from "../copies/keep-copies";
import { eraseFiles } from "../files/erase-files";
import type { Transaction } from "../platform/database/database";
import { deleteInSteps } from "../platform/database/delete-in-steps";
import { Prisma, type GoneReason } from "../platform/database/generated/client";
import { lockRoom } from "../room/changes/change-room";
import { meterErasure } from "../room/changes/storage-use";
import { LIMITS } from "../room/limits";
import { ERASED } from "../room/live/room-cache";
import type { RoomState } from "../room/room-state";
import type { Uses } from "../room/services";

const TOMBSTONE_MS = 24 * 3600 * 1000;
const EXPIRY: Actor = { name: "Parlour", email: null };

interface Erasure {
  reason: GoneReason;
  /** Checked under the room's lock. */
  isDue?: (room: RoomState) => boolean;
  actor?: Actor;
  /** Erases the parties' copies too, which only the operator may. */
  withCopies?: boolean;
}

/** Large tables are deleted first, in steps. Everything else is deleted with the room's own row. */
async function deleteRows(tx: Transaction, { id: roomId, documentVersion, byteCount }: RoomState): Promise<void> {
  const ofRoom = Prisma.sql`"roomId" = ${roomId}::uuid`;
  await eraseFiles(tx, { roomId });
  if (documentVersion > 0) await deleteInSteps(tx, "DocumentVersion", ofRoom);
  if (byteCount > LIMITS.roomBytes) await deleteInSteps(tx, "Line", ofRoom);
  await tx.room.deleteMany({ where: { id: roomId } });
}

/**
 * Erases a room and all that belongs to it, and ends its waits and streams. Its parties keep copies of what they
 * agreed. Returns the time until which its ids answer "gone", or null if nothing was erased.
 */
export function eraseRoom(
  services: Uses<"db" | "keyring" | "rooms" | "roomQueue" | "storage">,
  roomId: string,
  { reason, isDue = () => true, actor = EXPIRY, withCopies }: Erasure,
): Promise<Date | null> {
  const { db, keyring, rooms, roomQueue } = services;
  return roomQueue.run(roomId, async () => {
    let expiresAt: Date | null = null;
    try {
      expiresAt = await db.prisma.$transaction(async (tx) => {
        const room = await lockRoom(services, tx, roomId);
        if (!room || !isDue(room)) return null;
        const until = new Date(Date.now() + TOMBSTONE_MS);
        const data = [room.id, room.watchId].map((id) => ({ idHash: keyring.hash(id), reason, expiresAt: until }));
        await tx.tombstone.createMany({ data });
        const { organizationId } = room;
        if (organizationId) await recordAudit(tx, { organizationId, actor, action: `room.${reason}`, roomId });
        await meterErasure(services, tx, room);
        if (withCopies) await eraseCopies(tx, roomId);
        else
          services.storage.take({
            bytes: await keepCopiesBeforeErasing(tx, room, organizationId),
            holder: organizationId,
            isMove: true,
          });
        await deleteRows(tx, room);
        if (room.agreedVersion) await eraseLeftoverPdfs(tx, roomId);
        if (db.shared) await tx.$executeRaw`SELECT ${rooms.notification(roomId, ERASED)}`;
        return until;
      });
      return expiresAt;
    } finally {
      rooms.forget(roomId, expiresAt ? ERASED : undefined);
    }
  });
}
