import type { Database } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { plainAccess } from "./access/access";
import { admitsStrangers } from "./access/openness";
import { rulesOf } from "./admission";
import { LIMITS } from "./limits";
import type { RoomState } from "./room-state";
import { roomViewOf } from "./room-view";
import type { ListRoomsInput } from "./room.inputs";
import type { RoomView } from "./room.types";
import type { Uses } from "./services";

/** Finds rooms that have not expired. It loads no lines, and no more participants than a view shows. */
export async function findLiveRooms(
  db: Database,
  { where, ...page }: Pick<Prisma.RoomFindManyArgs, "where" | "orderBy" | "take">,
): Promise<RoomState[]> {
  const rows = await db.prisma.room.findMany({
    ...page,
    where: { AND: where, OR: [{ sweepAt: null }, { expiresAt: { gt: new Date() } }] },
  });
  const shown = { position: { lt: LIMITS.shownParticipants } };
  const seated = rows.filter((row) => rulesOf(row).hasSeats).map(({ id }) => id);
  const participants = await db.prisma.participant.findMany({
    where: { roomId: { in: rows.map(({ id }) => id) }, OR: [shown, { roomId: { in: seated } }] },
    orderBy: { position: "asc" },
  });
  const rooms = rows.map((row) => ({
    ...row,
    participants: participants.filter(({ roomId }) => roomId === row.id),
    tail: [],
  }));
  const crowded = rooms.filter(
    (room) => !rulesOf(room).hasSeats && room.participants.length === LIMITS.shownParticipants,
  );
  if (crowded.length === 0) return rooms;
  const counts = await db.prisma.participant.groupBy({
    by: "roomId",
    where: { roomId: { in: crowded.map(({ id }) => id) }, NOT: shown },
    _count: { _all: true, leftAt: true },
  });
  return rooms.map((room) => {
    const count = counts.find(({ roomId }) => roomId === room.id)?._count;
    return count ? { ...room, unloaded: { all: count._all, present: count._all - count.leftAt } } : room;
  });
}

export interface LobbyPage {
  rooms: RoomView[];
  nextCursor?: string;
}

/** The lobby's cursor is a time and a watch id. The id breaks ties, and reveals nothing that the lobby does not. */
function listedAfter(cursor: string): Prisma.RoomWhereInput {
  const [time, watchId] = cursor.split("_");
  const at = new Date(Number(time));
  return { lobbyAt: { lte: at }, OR: [{ lobbyAt: { lt: at } }, { watchId: { lt: watchId } }] };
}

/** Lists the lobby, most recently active first. A room that strangers could post in is given by its watch id. */
export async function listRooms(
  { db, presence }: Uses<"db" | "presence">,
  { limit, cursor }: ListRoomsInput,
): Promise<LobbyPage> {
  const rooms = await findLiveRooms(db, {
    where: { lobbyAt: { not: null }, AND: cursor ? listedAfter(cursor) : undefined },
    orderBy: [{ lobbyAt: "desc" }, { watchId: "desc" }],
    take: limit + 1,
  });
  const last = rooms.length > limit ? rooms[limit - 1] : undefined;
  return {
    rooms: rooms.slice(0, limit).map((room) => roomViewOf(presence, plainAccess(room, admitsStrangers(room)))),
    nextCursor: last && `${Number(last.lobbyAt)}_${last.watchId}`,
  };
}
