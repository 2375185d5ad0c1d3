import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createEmbeddedStorage, createEmptyFolder, openWith } from "../../../testing/database";
import { openEmbedded } from "./open-embedded";

async function dataDir(create = createEmbeddedStorage) {
  const { env, remove } = await create();
  onTestFinished(remove);
  return env.DATA_DIR;
}

async function open(DATA_DIR: string) {
  const database = await openWith({ DATA_DIR });
  onTestFinished(() => database.close());
  return database;
}

test("every way to commit syncs the write-ahead log before it returns", async () => {
  const folder = await dataDir();
  const database = await open(folder);
  await database.executeSql("CREATE TABLE note (n int)");
  const walFolder = join(folder, "pglite", "pg_wal");
  const wal = fs.readdirSync(walFolder).map((name) => fs.statSync(join(walFolder, name)).ino);
  const sync = vi.spyOn(fs, "fdatasyncSync");
  onTestFinished(() => sync.mockRestore());

  const text = "INSERT INTO note VALUES (1) RETURNING n::text";
  for (const commit of [
    () => database.run({ name: "insert", text }, []),
    () => database.executeSql(text),
    () => database.prisma.$transaction((tx) => tx.$executeRawUnsafe(text)),
  ]) {
    sync.mockClear();
    await commit();
    expect(sync.mock.calls.filter(([descriptor]) => wal.includes(fs.fstatSync(descriptor).ino))).toHaveLength(1);
  }
});

test("a folder is refused while it is open, and free once it is closed", async () => {
  const folder = await dataDir();
  const first = await open(folder);
  await expect(open(folder)).rejects.toThrow(/^DATA_DIR .* is in use/);
  await first.close();
  expect(await (await open(folder)).prisma.room.count()).toBe(0);
});

test("a first start makes a private folder", async () => {
  const folder = join(await dataDir(createEmptyFolder), "new", "data");
  expect(await (await open(folder)).prisma.room.count()).toBe(0);
  if (process.platform !== "win32") expect(fs.statSync(folder).mode & 0o777).toBe(0o700);
});

test("what an interrupted first start left is cleared away", async () => {
  const folder = await dataDir();
  fs.mkdirSync(join(folder, "pglite-draft-a1b2c3", "base"), { recursive: true });
  await open(folder);
  expect(fs.readdirSync(folder).sort()).toEqual(["lock", "pglite"]);
});

test("a cluster of another major version is refused", async () => {
  const folder = await dataDir();
  fs.writeFileSync(join(folder, "pglite", "PG_VERSION"), "17\n");
  await expect(open(folder)).rejects.toThrow(/^DATA_DIR holds a PostgreSQL 17 database/);
});

test("a file in place of the folder is named", async () => {
  const file = join(await dataDir(createEmptyFolder), "file");
  fs.writeFileSync(file, "");
  await expect(open(file)).rejects.toThrow(/^DATA_DIR cannot be used/);
});

test("maintenance vacuums a churned table and checkpoints a long log", async () => {
  const engine = await openEmbedded(await dataDir());
  onTestFinished(() => engine.close());
  const { pool } = engine;
  await pool.query(`CREATE TABLE "Note" AS SELECT repeat('x', 1000) AS text FROM generate_series(1, 20000)`);
  await pool.query(`DELETE FROM "Note"`);
  await engine.runMaintenance();
  const { rows } = await pool.query(`
    SELECT pg_relation_size('"Note"')::int AS size, pg_current_wal_lsn() - redo_lsn < 100000 AS checkpointed
    FROM pg_control_checkpoint()`);
  expect(rows).toEqual([{ size: 0, checkpointed: true }]);
});

test("under churn, maintenance's own statistics stop growing", async () => {
  const engine = await openEmbedded(await dataDir());
  onTestFinished(() => engine.close());
  const { pool } = engine;
  const columns = Array.from({ length: 30 }, (_, index) => `md5(n::text) AS c${index}`);
  await pool.query(`CREATE TABLE "Note" AS SELECT ${columns.join()} FROM generate_series(1, 100) AS n`);
  const sizeAfterChurn = async () => {
    for (let round = 0; round < 20; round++)
      await pool.query(`UPDATE "Note" SET c0 = md5(c0)`).then(engine.runMaintenance);
    return (await pool.query("SELECT pg_total_relation_size('pg_statistic')::int AS size")).rows[0].size;
  };
  const settled = await sizeAfterChurn();
  expect(await sizeAfterChurn()).toBeLessThan(settled * 1.1);
});
