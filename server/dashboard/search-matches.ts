import { setImmediate } from "node:timers/promises";
import { correctLines } from "../coordination/corrected-lines";
import type { Database } from "../platform/database/database";
import { Prisma } from "../platform/database/generated/client";
import { plainAccess } from "../room/access/access";
import { toLine, UNSHOWN_COLUMNS } from "../room/log/line";
import { textsOf } from "../room/log/search-terms";
import type { RoomState } from "../room/room-state";
import type { FoundRoom } from "./dashboard.types";
import { excerptAround } from "./search-words";

const { sql } = Prisma;

// A line matches if its own row has every prefix, or if its parts have them between them. `OFFSET 0` fixes the order
// of a join, since the planner does not know how much it costs to unpack a part.

const allOf = (prefixes: string[]): Prisma.Sql => sql`${prefixes.join(" & ")}::tsquery`;
const eachOf = (prefixes: string[]): Prisma.Sql => sql`unnest(${prefixes}::text[]::tsquery[]) AS prefix`;
const hasAll = (prefixes: string[]): Prisma.Sql => sql`count(DISTINCT prefix) = ${prefixes.length}`;

/** The outer query must have a `room`. Unlike `@@`, `ts_match_vq` uses no index, so only that room's lines are read. */
export function newestMatchInRoom(prefixes: string[]): Prisma.Sql {
  return sql`
    (SELECT seq FROM "SearchText" WHERE "roomId" = room.id AND ts_match_vq(words, ${allOf(prefixes)})
     ORDER BY seq DESC LIMIT 1)
    UNION ALL
    SELECT seq FROM (SELECT seq, strip(words) AS words FROM "SearchPart" WHERE "roomId" = room.id OFFSET 0) AS part,
      LATERAL (SELECT prefix FROM ${eachOf(prefixes)} WHERE ts_match_vq(words, prefix) OFFSET 0) AS found
    GROUP BY seq HAVING ${hasAll(prefixes)}
    ORDER BY seq DESC LIMIT 1`;
}

export function newestMatchByRoom(prefixes: string[], organizationId: string): Prisma.Sql {
  const isOurs = sql`"organizationId" = ${organizationId}::uuid`;
  return sql`
    SELECT "roomId", max(seq) AS seq FROM (
      SELECT "roomId", seq FROM "SearchText" WHERE ${isOurs} AND words @@ ${allOf(prefixes)}
      UNION ALL
      SELECT "roomId", seq FROM ${eachOf(prefixes)},
        LATERAL (SELECT "roomId", seq FROM "SearchPart" WHERE ${isOurs} AND words @@ prefix OFFSET 0) AS part
      GROUP BY "roomId", seq HAVING ${hasAll(prefixes)}
    ) AS line GROUP BY "roomId"`;
}

/** Builds an excerpt of each room's matching line. A match at sequence 0 is in the name or topic, and has none. */
export async function excerptsOf(
  db: Database,
  rooms: RoomState[],
  found: { id: string; seq?: number }[],
  query: string,
): Promise<Map<string, FoundRoom["match"]>> {
  const rows = await db.prisma.line.findMany({
    where: { OR: found.flatMap(({ id, seq }) => (seq ? { roomId: id, seq } : [])) },
    omit: { ...UNSHOWN_COLUMNS, roomId: false },
  });
  const matches = new Map<string, FoundRoom["match"]>();
  for (const room of rooms) {
    const stored = rows.filter(({ roomId }) => roomId === room.id).map(toLine);
    const [line] = room.publishedRevision > 0 ? await correctLines(db, plainAccess(room), stored) : stored;
    if (!line) continue;
    const excerpt = excerptAround(textsOf(line).join(" · "), query);
    matches.set(room.id, {
      messageId: line.id,
      displayName: line.displayName,
      excerpt,
      corrected: line.corrections && true,
    });
    // A long message takes some milliseconds, so others get a turn.
    await setImmediate();
  }
  return matches;
}
