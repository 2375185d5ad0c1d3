import { roomMarkOf } from "../accounts/organizations/audit";
import { startOfMonth, tokensThisMonth } from "../apps/ledger";
import { freeBytesIn } from "../platform/storage/free-disk";
import { ROOMS_PARTS } from "../room/changes/storage-use";
import type { Uses } from "../room/services";
import { keptBackups } from "./daily-backups";
import type { FailingEndpoint, HolderUsage, Overview } from "./operator.types";

// The overview shows only counts and room marks: a room's id gives access to it, and a link room's name is its text.

const LISTED = 100;

type Counts = Omit<HolderUsage, "quota">;

/** The guests, then every organization by size. */
function countsByHolder({ db }: Uses<"db">): Promise<Counts[]> {
  return db.prisma.$queryRaw<Counts[]>`
    WITH used AS (
      SELECT coalesce(room."organizationId", "App"."organizationId") AS holder,
             1 AS rooms, sized.bytes, 0 AS tokens
      FROM (SELECT "roomId" AS id, sum(bytes) AS bytes FROM ${ROOMS_PARTS} GROUP BY 1) AS sized
      JOIN "Room" AS room USING (id) LEFT JOIN "HostedRoom" ON "roomId" = room.id LEFT JOIN "App" ON "App".id = "appId"
      UNION ALL
      SELECT "organizationId", 0, 0, "inputTokens" + "outputTokens"
      FROM "Charge" WHERE "createdAt" >= ${startOfMonth()}
        AND ("clientHash" IS NOT NULL OR "organizationId" IS NOT NULL)
      UNION ALL SELECT "holderId", 0, bytes, 0 FROM "KeptVersion" WHERE "holderId" IS NULL OR "holderId" IN (SELECT id FROM "Organization")
      UNION ALL SELECT id, 0, 0, 0 FROM "Organization"
      UNION ALL SELECT NULL, 0, 0, 0
    )
    SELECT holder AS "organizationId", coalesce(name, 'Guests') AS name, sum(rooms)::int AS rooms,
           sum(bytes)::float8 AS bytes, sum(tokens)::float8 AS "tokensThisMonth"
    FROM used LEFT JOIN "Organization" ON id = holder
    GROUP BY holder, name ORDER BY holder IS NOT NULL, sum(bytes) DESC, name`;
}

async function failingEndpoints({ db }: Uses<"db">): Promise<FailingEndpoint[]> {
  const organization = { select: { name: true } };
  const room = { select: { id: true, organization, hosted: { select: { app: { select: { organization } } } } } };
  const found = await db.prisma.webhookEndpoint.findMany({
    where: { failureStartedAt: { not: null } },
    orderBy: { lastFailureAt: "desc" },
    take: LISTED,
    include: {
      room,
      app: { select: { organization } },
      seat: { select: { room } },
      deliveries: {
        where: { failureCategory: { not: null } },
        select: { failureCategory: true },
        orderBy: { position: "desc" },
        take: 1,
      },
      _count: { select: { deliveries: { where: { dueAt: { not: null } } } } },
    },
  });
  return found.map(
    ({ id, format, app, seat, deliveries, failureStartedAt, createdAt, disabledAt, _count, ...rest }) => {
      const about = rest.room ?? seat?.room;
      return {
        endpointId: id,
        kind: app ? "app" : seat ? "seat" : "room",
        format,
        organization: (app ?? about?.hosted?.app ?? about)?.organization?.name ?? null,
        roomMark: about ? roomMarkOf(about.id) : null,
        failure: deliveries[0]?.failureCategory ?? null,
        since: (failureStartedAt ?? createdAt).toISOString(),
        isDisabled: disabledAt !== null,
        waiting: _count.deliveries,
      };
    },
  );
}

export async function readOverview(services: Uses<"config" | "db" | "storage">): Promise<Overview> {
  const { config, db, storage } = services;
  const counts = await countsByHolder(services);
  const totalOf = (key: "rooms" | "bytes" | "tokensThisMonth"): number =>
    counts.reduce((sum, each) => sum + each[key], 0);
  const tokensOfDeleted = await tokensThisMonth(db.prisma, { organizationId: null, clientHash: null });
  const [size] = await db.prisma.$queryRaw<{ bytes: number }[]>`
    SELECT sum(pg_total_relation_size(oid))::float8 AS bytes FROM pg_class
    WHERE relkind = 'r' AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = '"Room"'::regclass)`;
  return {
    databaseBytes: size?.bytes ?? 0,
    disk: db.shared ? null : { freeBytes: freeBytesIn(config.dataDir), floor: config.storage.minFreeDisk ?? null },
    clientDailyBytes: config.storage.clientDaily ?? null,
    total: {
      rooms: totalOf("rooms"),
      bytes: totalOf("bytes"),
      tokensThisMonth: totalOf("tokensThisMonth") + tokensOfDeleted,
      organizations: counts.length - 1,
      accounts: await db.prisma.user.count(),
    },
    tokensOfDeleted,
    holdings: counts
      .slice(0, LISTED + 1)
      .map((each) => ({ ...each, quota: storage.quotaOf(each.organizationId) ?? null })),
    failing: await failingEndpoints(services),
    backups: config.backups ? await keptBackups(config.backups) : null,
  };
}
