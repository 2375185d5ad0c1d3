import type { Database } from "../server/platform/database/database";

export const LINES_PER_ROOM = 10;
const BATCH = 2000;

// Each room is a copy of the model room $1, with its participants and its lines. One in ten is listed, and one in
// ten belongs to the organization $4.
const COPY_ROOMS = `
  WITH copy AS MATERIALIZED (
    SELECT n, gen_random_uuid() AS id, now() - interval '1 day' + n * interval '100 ms' AS at FROM generate_series($2::int, $3) AS n
  ), rooms AS (
    INSERT INTO "Room"
    SELECT changed.* FROM copy, "Room" AS original, jsonb_populate_record(original, jsonb_build_object(
      'id', copy.id, 'watchId', gen_random_uuid(), 'name', 'Room ' || n, 'guestHash', null, 'lastActivityAt', at,
      'lobbyAt', CASE WHEN n % 10 = 0 THEN at END,
      'organizationId', CASE WHEN n % 10 = 1 THEN $4::uuid END, 'activeAt', CASE WHEN n % 10 = 1 THEN at END
    )) AS changed WHERE original.id = $1
  ), participants AS (
    INSERT INTO "Participant"
    SELECT changed.* FROM copy, "Participant" AS original,
      jsonb_populate_record(original, jsonb_build_object(
        'id', gen_random_uuid(), 'roomId', copy.id,
        'seatKeyHash', md5(copy.id::text || "seatKeyHash"), 'agentKeyHash', md5(copy.id::text || "agentKeyHash")
      )) AS changed
    WHERE original."roomId" = $1
  ), lines AS (
    INSERT INTO "Line"
    SELECT changed.* FROM copy, "Line" AS original,
      jsonb_populate_record(original, jsonb_build_object('id', gen_random_uuid(), 'roomId', copy.id)) AS changed
    WHERE original."roomId" = $1
  )
  INSERT INTO "SearchText"
  SELECT copy.id, seq, $4::uuid, to_tsvector('simple', content || ' ticket' || n || 'x')
  FROM copy, "Line" WHERE "roomId" = $1 AND n % 10 = 1`;

/** Fills a stopped server's database with `count` rooms. Gives the ids of some, from all over the table. */
export async function seedRooms(
  database: Database,
  modelId: string,
  organizationId: string,
  count: number,
): Promise<string[]> {
  for (let first = 1; first <= count; first += BATCH) {
    await database.executeSql(COPY_ROOMS, [modelId, first, Math.min(first + BATCH - 1, count), organizationId]);
    if (!database.shared) await database.executeSql("CHECKPOINT");
  }
  await database.executeSql("VACUUM ANALYZE");
  const rooms = await database.prisma.room.findMany({
    where: { organizationId: null },
    orderBy: { id: "asc" },
    select: { id: true },
    take: 5000,
  });
  return rooms.map(({ id }) => id);
}
