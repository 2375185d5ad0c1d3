import { guestHashOf } from "../accounts/guest-cookie";
import { plainAccess } from "../room/access/access";
import { findLiveRooms } from "../room/list-rooms";
import { roomViewOf } from "../room/room-view";
import type { RoomView } from "../room/room.types";
import type { Context } from "../room/trpc";

const SHOWN_ROOMS = 100;

export async function listGuestRooms(context: Context): Promise<RoomView[]> {
  const { db, presence } = context.services;
  const guestHash = guestHashOf(context);
  if (!guestHash) return [];
  const rooms = await findLiveRooms(db, { where: { guestHash }, orderBy: { createdAt: "desc" }, take: SHOWN_ROOMS });
  return rooms.map((room) => roomViewOf(presence, plainAccess(room)));
}
