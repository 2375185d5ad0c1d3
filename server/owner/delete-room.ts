import { isRefusal } from "../platform/refusal";
import { eraseRoom } from "../retention/erase-room";
import { accessRoom, invalidLink, visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import type { Context } from "../room/trpc";

/** Erases the room at once. Its links answer "gone" until `goneUntil`, and "not found" after. */
export async function deleteRoom(context: Context, ref: RoomRef): Promise<{ goneUntil: string }> {
  const { services } = context;
  const visitor = visitorOf(context, ref);
  const { room, member } = await openRoom(services, visitor, "manage").catch((error: unknown) => {
    throw isRefusal(error, "room_expired") ? invalidLink() : error;
  });
  // Ownership is checked again under the lock.
  const goneUntil = await eraseRoom(services, room.id, {
    reason: "deleted",
    isDue: (locked) => accessRoom(locked, visitor, "manage").isOwner,
    actor: member ?? undefined,
  });
  if (!goneUntil) throw invalidLink();
  return { goneUntil: goneUntil.toISOString() };
}
