import { managesRoom, requireAccount, requireScope } from "../accounts/organizations/permissions";
import type { Database } from "../platform/database/database";
import { Prisma } from "../platform/database/generated/client";
import { plainAccess } from "../room/access/access";
import { findLiveRooms } from "../room/list-rooms";
import { expires } from "../room/room-state";
import { roomViewOf } from "../room/room-view";
import type { Context } from "../room/trpc";
import type { OrganizationRoomsInput, RoomFilter, RoomsPage } from "./dashboard.types";
import { catchUpIndex } from "./search-index";
import { excerptsOf, newestMatchByRoom, newestMatchInRoom } from "./search-matches";
import { prefixesOf } from "./search-words";

const SOON_MS = 48 * 3600 * 1000;
const INDEXING_MS = 500;
const NEWEST_ROOMS_LIMIT = { rooms: 100, lines: 5000, bytes: 4 * 1024 * 1024 };

const { sql, empty } = Prisma;

function conditionFor(status: RoomFilter, soon: Date): Prisma.Sql {
  return {
    all: empty,
    open: sql`AND "closedAt" IS NULL`,
    closed: sql`AND "closedAt" IS NOT NULL`,
    expiring: sql`AND "sweepAt" <= ${soon} AND "expiresAt" <= ${soon}`,
  }[status];
}

/** With a query, `seq` is the newest line that matches it. */
type Found = { id: string; activeAt: Date; seq?: number }[];

/** Fetches one room more than a page, which shows whether there is a next page. */
async function findPage(
  { prisma }: Database,
  input: OrganizationRoomsInput,
  prefixes: string[],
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
  if (prefixes.length === 0) return prisma.$queryRaw`SELECT id, "activeAt" FROM "Room" WHERE ${eligible} ${page}`;

  // The planner cannot tell common prefixes from rare ones. A common one fills the page from the newest rooms.
  const amongNewest = await prisma.$queryRaw<Found>`
    SELECT id, "activeAt", match.seq FROM (
      SELECT id, "activeAt", sum("latestSeq") OVER so_far AS lines, sum("byteCount") OVER so_far AS bytes
      FROM (SELECT * FROM "Room" WHERE ${eligible} ${newestFirst} LIMIT ${NEWEST_ROOMS_LIMIT.rooms}) AS newest
      WINDOW so_far AS (${newestFirst})
    ) AS room, LATERAL (${newestMatchInRoom(prefixes)}) AS match
    WHERE lines <= ${NEWEST_ROOMS_LIMIT.lines} AND bytes <= ${NEWEST_ROOMS_LIMIT.bytes} ${page}`;
  if (amongNewest.length > limit) return amongNewest;
  return prisma.$queryRaw`
    WITH match AS MATERIALIZED (${newestMatchByRoom(prefixes, organizationId)})
    SELECT room.*, match.seq
    FROM match, LATERAL (SELECT id, "activeAt" FROM "Room" WHERE id = match."roomId" AND ${eligible} LIMIT 1) AS room
    ${page}`;
}

/** An organization's rooms, most recently active first. */
export async function listOrganizationRooms(
  { services, account }: Context,
  input: OrganizationRoomsInput,
): Promise<RoomsPage> {
  const { db, presence } = services;
  const { organizationId, query, limit } = input;
  requireScope(requireAccount(account), organizationId, "msg:read");
  const prefixes = prefixesOf(query);
  const isSearch = prefixes.length > 0;
  if (!isSearch && query.trim()) return { rooms: [], nextCursor: null, indexing: false };

  const indexing = isSearch && !(await catchUpIndex(services, INDEXING_MS, organizationId));
  const soon = new Date(Date.now() + SOON_MS);
  const found = await findPage(db, input, prefixes, soon);
  const shown = found.slice(0, limit);
  const ids = shown.map(({ id }) => id);
  const rooms = await findLiveRooms(db, {
    where: { id: { in: ids } },
    orderBy: [{ activeAt: "desc" }, { id: "desc" }],
  });
  const matches = isSearch ? await excerptsOf(db, rooms, shown, query) : null;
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
