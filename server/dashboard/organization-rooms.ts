import { managesRoom, requireAccount, requireScope } from "../accounts/organizations/permissions";
import type { Database } from "../platform/database/database";
import { Prisma } from "../platform/database/generated/client";
import { plainAccess } from "../room/access";
import { findLiveRooms } from "../room/list-rooms";
import { expires } from "../room/room-state";
import { roomViewOf } from "../room/room-view";
import type { Context } from "../room/trpc";
import type { FoundRoom, OrganizationRoomsInput, RoomFilter, RoomsPage } from "./dashboard.types";
import { catchUpIndex } from "./search-index";
import { excerptAround, prefixQueryOf } from "./search-words";

const SOON_MS = 48 * 3600 * 1000;
const INDEXING_MS = 500;
const GLANCE = { rooms: 100, lines: 5000 };

const { sql, empty } = Prisma;

function conditionFor(status: RoomFilter, soon: Date): Prisma.Sql {
  return {
    all: empty,
    open: sql`AND "closedAt" IS NULL`,
    closed: sql`AND "closedAt" IS NOT NULL`,
    expiring: sql`AND "sweepAt" <= ${soon} AND "expiresAt" <= ${soon}`,
  }[status];
}

/** For a query that has a `room`. Unlike `@@`, the function takes no index, so only that room's lines are read. */
function newestMatchIn(tsquery: string): Prisma.Sql {
  return sql`
    SELECT seq FROM "SearchText" WHERE "roomId" = room.id AND ts_match_vq(words, ${tsquery}::tsquery)
    ORDER BY seq DESC LIMIT 1`;
}

type Found = { id: string; activeAt: Date }[];

/** One more than a page, which tells whether there is a next one. */
async function findPage(
  { prisma }: Database,
  input: OrganizationRoomsInput,
  tsquery: string,
  soon: Date,
): Promise<Found> {
  const { organizationId, cursor, limit } = input;
  const eligible = sql`
    "organizationId" = ${organizationId}::uuid AND admission <> 'app'
    AND ("sweepAt" IS NULL OR "expiresAt" > ${new Date()})
    ${conditionFor(input.status, soon)}
    ${cursor ? sql`AND ("activeAt", id) < (${cursor.activeAt}::timestamptz, ${cursor.roomId}::uuid)` : empty}`;
  const newestFirst = sql`ORDER BY "activeAt" DESC, id DESC`;
  const page = sql`${newestFirst} LIMIT ${limit + 1}`;
  if (!tsquery) return prisma.$queryRaw`SELECT id, "activeAt" FROM "Room" WHERE ${eligible} ${page}`;

  // The planner cannot tell a common prefix from a rare one. A common one fills the page from the newest rooms alone.
  const amongNewest = await prisma.$queryRaw<Found>`
    SELECT id, "activeAt" FROM (
      SELECT id, "activeAt", sum("latestSeq") OVER (${newestFirst}) AS lines
      FROM (SELECT * FROM "Room" WHERE ${eligible} ${newestFirst} LIMIT ${GLANCE.rooms}) AS newest
    ) AS room
    WHERE lines <= ${GLANCE.lines} AND (${newestMatchIn(tsquery)}) IS NOT NULL ${page}`;
  if (amongNewest.length > limit) return amongNewest;
  return prisma.$queryRaw`
    WITH match AS MATERIALIZED (
      SELECT DISTINCT "roomId" FROM "SearchText"
      WHERE "organizationId" = ${organizationId}::uuid AND words @@ ${tsquery}::tsquery
    )
    SELECT room.* FROM match, LATERAL (SELECT id, "activeAt" FROM "Room" WHERE id = match."roomId" AND ${eligible} LIMIT 1) AS room
    ${page}`;
}

async function findMatches(db: Database, roomIds: string[], query: string): Promise<Map<string, FoundRoom["match"]>> {
  const lines = await db.prisma.$queryRaw<{ roomId: string; id: string; displayName: string; content: string }[]>`
    SELECT line."roomId", line.id, line."displayName", line.content
    FROM unnest(${roomIds}::uuid[]) AS room(id), LATERAL (${newestMatchIn(prefixQueryOf(query))}) AS newest
    JOIN "Line" AS line ON line.seq = newest.seq
    WHERE line."roomId" = room.id`;
  return new Map(
    lines.map(({ roomId, id, displayName, content }) => [
      roomId,
      { messageId: id, displayName, excerpt: excerptAround(content, query) },
    ]),
  );
}

/** An organization's rooms, most recently active first. */
export async function listOrganizationRooms(
  { services, account }: Context,
  input: OrganizationRoomsInput,
): Promise<RoomsPage> {
  const { db, presence } = services;
  const { organizationId, query, limit } = input;
  requireScope(requireAccount(account), organizationId, "msg:read");
  const tsquery = prefixQueryOf(query);
  if (!tsquery && query.trim()) return { rooms: [], nextCursor: null, indexing: false };

  const indexing = tsquery !== "" && !(await catchUpIndex(services, INDEXING_MS, organizationId));
  const soon = new Date(Date.now() + SOON_MS);
  const found = await findPage(db, input, tsquery, soon);
  const ids = found.slice(0, limit).map(({ id }) => id);
  const matches = tsquery ? await findMatches(db, ids, query) : null;
  const rooms = await findLiveRooms(db, {
    where: { id: { in: ids } },
    orderBy: [{ activeAt: "desc" }, { id: "desc" }],
  });
  const last = found.length > limit ? found[limit - 1] : undefined;
  return {
    rooms: rooms.map((room) => ({
      room: roomViewOf(presence, plainAccess(room)),
      expiresSoon: expires(room) && room.expiresAt <= soon,
      mayManage: managesRoom(account, room),
      match: matches?.get(room.id) ?? null,
    })),
    nextCursor: last ? { activeAt: last.activeAt.toISOString(), roomId: last.id } : null,
    indexing,
  };
}
