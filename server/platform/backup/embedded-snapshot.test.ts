import { afterAll, beforeAll, expect, test } from "vitest";
import { createEmbeddedStorage, openWith } from "../../testing/database";
import { withEmbeddedSnapshot } from "./embedded-snapshot";
import { columnOf } from "./snapshot";

let storage, database;
const query = (text, values) => database.executeSql(text, values);
const all = (table) => columnOf(query, `SELECT ROW(each.*)::text FROM ${table} AS each`);

beforeAll(async () => {
  storage = await createEmbeddedStorage();
  database = await openWith(storage.env);
  await query(`
    SELECT setseed(0.5);
    CREATE TABLE parent (id int PRIMARY KEY, n int, at timestamptz);
    CREATE TABLE child (id serial PRIMARY KEY, parent int REFERENCES parent ON DELETE CASCADE, words text);
    CREATE INDEX ON child (parent);
    INSERT INTO parent SELECT id, 0, now() FROM generate_series(1, 2000) AS id;
    INSERT INTO child (parent, words)
      SELECT 1 + n % 2000, repeat(md5(n::text), CASE WHEN n % 100 = 0 THEN 2000 ELSE 1 END) FROM generate_series(1, 5000) AS n;
    DELETE FROM child WHERE random() < 0.2`);
  await query("VACUUM child");
});
afterAll(() => database.close().finally(() => storage.remove()));

test("each row is read once, as it was, whatever is changed, deleted, vacuumed or added between steps", async () => {
  const expected = { child: (await all("child")).sort(), parent: (await all("parent")).sort() };
  const read = { child: [], parent: [] };
  let steps = 0;
  await withEmbeddedSnapshot(query, async (rowsOf) => {
    for (const table of ["child", "parent"]) {
      for await (const rows of rowsOf(table)) {
        read[table].push(...rows);
        steps++;
        await query(`
          UPDATE parent SET n = n + 1 WHERE random() < 0.05;
          UPDATE child SET words = 'changed' WHERE random() < 0.03;
          DELETE FROM parent WHERE random() < 0.02;
          INSERT INTO child (parent, words) SELECT id, 'new' FROM parent WHERE random() < 0.05`);
        await query("BEGIN; DELETE FROM parent WHERE random() < 0.1; ROLLBACK");
        await query("VACUUM (FREEZE) parent, child");
      }
    }
  });
  expect(steps).toBeGreaterThan(12);
  expect({ child: read.child.sort(), parent: read.parent.sort() }).toEqual(expected);
  expect(await columnOf(query, "SELECT tgname FROM pg_trigger WHERE tgname = 'set_aside'")).toEqual([]);
});

test("a table that is rewritten meanwhile fails the backup", async () => {
  const attempt = withEmbeddedSnapshot(query, async (rowsOf) => {
    for await (const rows of rowsOf("child")) if (rows.length > 0) await query("VACUUM FULL child");
  });
  await expect(attempt).rejects.toThrow("rewrote child");
});
