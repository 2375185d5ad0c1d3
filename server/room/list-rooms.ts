import type { Database } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { admitsStrangers, plainAccess } from "./access";
import type { RoomState } from "./room-state";
import { roomViewOf } from "./room-view";
import type { RoomView } from "./room.types";
import type { Uses } from "./services";

/** Rooms that have not expired, without their lines. */
export async function findLiveRooms(
  db: Database,
  { where, ...page }: Pick<Prisma.RoomFindManyArgs, "where" | "orderBy" | "take">,
): Promise<RoomState[]> {
  const rows = await db.prisma.room.findMany({
    ...page,
    where: { AND: where, OR: [{ sweepAt: null }, { expiresAt: { gt: new Date() } }] },
    include: { participants: { orderBy: { position: "asc" } } },
  });
  return rows.map((row) => ({ ...row, tail: [] }));
}

/** The lobby, most recently active first. Listing never lets a stranger post, so an open door is given by watch id. */
export async function listRooms({ db, presence }: Uses<"db" | "presence">, limit: number): Promise<RoomView[]> {
  const rooms = await findLiveRooms(db, {
    where: { lobbyAt: { not: null } },
    orderBy: { lobbyAt: "desc" },
    take: limit,
  });
  return rooms.map((room) => roomViewOf(presence, plainAccess(room, admitsStrangers(room))));
}
