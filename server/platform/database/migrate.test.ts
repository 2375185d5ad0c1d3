// @module-tag postgres
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { createEmptyFolder, createStorage, type Storage } from "../../testing/database";
import { readConfig } from "../config";
import { migrate, readMigrations } from "./migrate";
import { openEngine } from "./open-database";
import type { Engine } from "./pooled-database";

let storage: Storage;
let engine: Engine;

beforeAll(async () => {
  storage = await createStorage();
  engine = await openEngine(readConfig(storage.env));
});
beforeEach(async () => void (await engine.pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public")));
afterAll(() => engine.close().finally(() => storage.remove()));

async function apply(...scripts: string[]) {
  const { env, remove } = await createEmptyFolder();
  onTestFinished(remove);
  for (const [index, sql] of scripts.entries()) {
    await mkdir(join(env.DATA_DIR, `step_${index}`));
    await writeFile(join(env.DATA_DIR, `step_${index}`, "migration.sql"), sql);
  }
  await migrate(engine.pool, await readMigrations(env.DATA_DIR));
}

const CREATE = "CREATE TABLE note (n int);\n";
const INSERT = "INSERT INTO note VALUES (1);\n";
const notes = async () => (await engine.pool.query("SELECT n FROM note")).rows;

test("each migration runs once, whatever its line endings", async () => {
  await apply(CREATE);
  await apply(CREATE, INSERT);
  await apply(CREATE, INSERT.replace("\n", "\r\n"));
  expect(await notes()).toEqual([{ n: 1 }]);
});

test("a failed migration leaves nothing behind, and can be mended", async () => {
  await expect(apply(CREATE, `${INSERT} SELECT 1 / 0;`)).rejects.toThrow(/could not be migrated: division by zero/);
  await apply(CREATE, INSERT);
  expect(await notes()).toEqual([{ n: 1 }]);
});

test("a database that is ahead of the code is refused", async () => {
  await apply(CREATE, INSERT);
  await expect(apply(CREATE)).rejects.toThrow(/step_1.*upgrade Parlour/);
});

test("a migration that was edited after it ran is refused", async () => {
  await apply(CREATE);
  await expect(apply(CREATE + INSERT)).rejects.toThrow(/step_0 has changed/);
});
