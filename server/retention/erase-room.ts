import { recordAudit, type Actor } from "../accounts/organizations/audit";
import type { GoneReason } from "../platform/database/generated/client";
import { lockRoom } from "../room/change-room";
import { ERASED } from "../room/room-cache";
import type { RoomState } from "../room/room-state";
import type { Uses } from "../room/services";
import { meterErasure } from "../room/storage-use";

const TOMBSTONE_MS = 24 * 3600 * 1000;
const EXPIRY: Actor = { name: "Parlour", email: null };

/**
 * Erases a room and all that belongs to it, if `isDue` still holds under its lock, and ends its waits and streams.
 * Gives the time until which its ids answer "gone", or null if nothing was erased.
 */
export function eraseRoom(
  services: Uses<"db" | "keyring" | "rooms" | "roomQueue" | "storage">,
  roomId: string,
  reason: GoneReason,
  isDue: (room: RoomState) => boolean,
  actor: Actor = EXPIRY,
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
        await tx.room.deleteMany({ where: { id: roomId } });
        await rooms.announce(tx, roomId, ERASED);
        return until;
      });
      return expiresAt;
    } finally {
      rooms.forget(roomId, expiresAt ? ERASED : undefined);
    }
  });
}
