/** Appends many lines at once, for tests of what happens at a room's limits. The server must be stopped. */
export async function seedLines(database, roomId, count, role = "participant") {
  await database.executeSql(
    `WITH grown AS (
       UPDATE "Room"
       SET "latestSeq" = "latestSeq" + $2, "byteCount" = "byteCount" + $2 * 500,
           "messageCount" = "messageCount" + CASE WHEN $3::"Role" = 'system' THEN 0 ELSE $2 END
       WHERE id = $1 RETURNING id, "latestSeq", "lastActivityAt"
     )
     INSERT INTO "Line" ("roomId", seq, id, role, author, "displayName", color, content, "semanticType", "byteCount", "createdAt")
     SELECT id, seq, gen_random_uuid(), $3::"Role", 'Seed', 'Seed', '#000000', seq || repeat(' word', 80), 'message', 500, "lastActivityAt"
     FROM grown, generate_series("latestSeq" - $2 + 1, "latestSeq") AS seq`,
    [roomId, count, role],
  );
}

/** Every row of every table, as one text. */
export async function dumpTables(database) {
  const { rows: tables } = await database.executeSql(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
     WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  const dumps = [];
  for (const { name } of tables) dumps.push((await database.executeSql(`SELECT each::text FROM ${name} AS each`)).rows);
  return JSON.stringify(dumps);
}
