// @module-tag postgres
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { createStorage, type Storage } from "../../testing/database";
import { fixtureOf, unzip } from "../../testing/upgrade/fixture";
import { restore } from "../backup/restore";
import { readConfig } from "../config";
import { migrate, readMigrations } from "./migrate";
import { openEngine } from "./open-database";
import type { Engine } from "./pooled-database";

/** How Supabase sets a project up. Roles belong to the whole of a PostgreSQL server, so they may exist already. */
const AS_ON_SUPABASE = `
  DO $$ BEGIN CREATE ROLE anon; CREATE ROLE authenticated; EXCEPTION WHEN duplicate_object THEN END $$;
  DROP SCHEMA public CASCADE; CREATE SCHEMA public;
  GRANT USAGE ON SCHEMA public TO anon, authenticated;
  ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon, authenticated;
  ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON SEQUENCES TO anon, authenticated`;
const GRANT_AGAIN = "GRANT ALL ON ALL TABLES IN SCHEMA public TO anon, PUBLIC";

let storage: Storage;
let engine: Engine;
beforeAll(async () => {
  storage = await createStorage();
  engine = await openEngine(readConfig(storage.env));
});
beforeEach(async () => void (await engine.pool.query(AS_ON_SUPABASE)));
afterAll(() => engine.close().finally(() => storage.remove()));

async function openToVisitors() {
  const { rows } = await engine.pool.query(`
    SELECT DISTINCT relname FROM pg_class, unnest(ARRAY['anon', 'authenticated']) AS visitor
    WHERE relnamespace = 'public'::regnamespace AND has_table_privilege(visitor, oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE')`);
  return rows.map(({ relname }) => relname);
}

test("our tables are closed, later ones too, and another program's stay open", async () => {
  await engine.pool.query("CREATE TABLE theirs (n int)");
  const later = {
    name: "later",
    checksum: "",
    sql: 'CREATE TABLE "Draft" (id serial); ALTER TABLE "Draft" RENAME TO "Later"',
  };
  await migrate(engine.pool, [...(await readMigrations()), later]);
  expect(await openToVisitors()).toEqual(["theirs"]);
});

test("a new grant shows visitors no row, and the next start takes it back", async () => {
  await migrate(engine.pool);
  await engine.pool.query(`INSERT INTO "PushKey" VALUES (1, 'public', 'sealed'); ${GRANT_AGAIN}`);
  const results = await engine.pool.query(`BEGIN; SET LOCAL ROLE anon; SELECT FROM "PushKey"; COMMIT`);
  expect([results].flat()[2]?.rows).toEqual([]);
  await migrate(engine.pool);
  expect(await openToVisitors()).toEqual([]);
});

test("a restored backup is closed", async () => {
  const { backup } = fixtureOf({ commit: "33ac4e3" });
  const config = readConfig({ ...storage.env, SECRET_KEY: JSON.parse(unzip(backup).split("\n")[0]).secret_key });
  await engine.close();
  const rowCount = await restore(config, backup);
  engine = await openEngine(config);
  expect(rowCount).toBeGreaterThan(0);
  expect(await openToVisitors()).toEqual([]);
});
