import { createHash, randomBytes } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import pg from "pg";
import { readConfig } from "../platform/config";
import type { Database } from "../platform/database/database";
import { waitForLock } from "../platform/database/embedded/folder-lock.mjs";
import { migrate, readMigrations, type Migration } from "../platform/database/migrate";

const postgresUrl = process.env.TEST_DATABASE_URL;
const TEMPLATES_DIR = resolve("dist", "test-templates");

/** Whether this run uses PostgreSQL instead of the embedded database. */
export const onPostgres = Boolean(postgresUrl);

/** A database that belongs to one test. `env` holds the settings that point a server to it. */
export interface Storage {
  env: { DATA_DIR: string; DATABASE_URL?: string; SECRET_KEY?: string };
  remove(): Promise<void>;
}

/** Copies a migrated database. It is on PostgreSQL if this run uses that, and embedded otherwise. */
export async function createStorage(): Promise<Storage> {
  return onPostgres ? createPostgresStorage("UTF8", await postgresTemplate()) : createEmbeddedStorage();
}

/** Copies an embedded database, which saves the seconds that initdb takes. By default it has every migration. */
export async function createEmbeddedStorage(migrations?: Migration[]): Promise<Storage> {
  const template = await embeddedTemplate(migrations ?? (await readMigrations()));
  const storage = await createEmptyFolder();
  copyFolder(template, join(storage.env.DATA_DIR, "pglite"));
  return storage;
}

export async function createEmptyFolder(): Promise<Storage> {
  const folder = await mkdtemp(join(tmpdir(), "parlour-test-"));
  return { env: { DATA_DIR: folder }, remove: () => rm(folder, { recursive: true, force: true, maxRetries: 5 }) };
}

/** Creates a PostgreSQL database, which is empty unless a template is named. */
export async function createPostgresStorage(encoding = "UTF8", template = "template0"): Promise<Storage> {
  const name = `parlour_test_${randomBytes(8).toString("hex")}`;
  await administer(`CREATE DATABASE ${name} TEMPLATE ${template} ENCODING '${encoding}'`);
  const url = new URL(postgresUrl ?? "");
  url.pathname = name;
  const folder = await createEmptyFolder();
  return {
    env: { ...folder.env, DATABASE_URL: url.href, SECRET_KEY: randomBytes(32).toString("hex") },
    async remove() {
      await administer(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
      await folder.remove();
    },
  };
}

/** Opens the database that these settings name. */
export async function openWith(env: Record<string, string | undefined>): Promise<Database> {
  const { openDatabase } = await import("../platform/database/open-database");
  return openDatabase(readConfig(env));
}

/** Opens a new, migrated database with no server. Closing the database removes it. */
export async function openTestDatabase(): Promise<Database> {
  const storage = await createStorage();
  const database = await openWith(storage.env);
  return { ...database, close: () => database.close().finally(() => storage.remove()) };
}

/** Runs SQL on the PostgreSQL server, by default from outside any test's database. */
export async function administer(sql: string, url = postgresUrl): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** A template's key changes with PGlite's version and with the migrations, so a stale template is never used. */
async function templateKey(migrations: Migration[]): Promise<string> {
  const engine = await readFile("node_modules/@electric-sql/pglite/package.json");
  return createHash("sha256").update(engine).update(JSON.stringify(migrations)).digest("hex").slice(0, 16);
}

/** Copies by hand, because `fs.cp` takes many times as long over a database's thousand files. */
function copyFolder(from: string, to: string): void {
  mkdirSync(to, { mode: 0o700 });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    (entry.isDirectory() ? copyFolder : copyFileSync)(join(from, entry.name), join(to, entry.name));
  }
}

async function applyMigrations(env: Storage["env"], migrations: Migration[]): Promise<void> {
  const { openEngine } = await import("../platform/database/open-database");
  const engine = await openEngine(readConfig(env));
  await (migrations.length > 0 ? migrate(engine.pool, migrations) : Promise.resolve()).finally(() => engine.close());
}

/** Makes the embedded template for these migrations once. Each is copied from a blank one, so initdb runs only once. */
async function embeddedTemplate(migrations: Migration[]): Promise<string> {
  const folder = join(TEMPLATES_DIR, await templateKey(migrations));
  if (existsSync(folder)) return folder;
  const blank = migrations.length > 0 && (await embeddedTemplate([]));
  const unlock = await waitForLock(join(TEMPLATES_DIR, "lock"));
  try {
    if (existsSync(folder)) return folder;
    const draft = await mkdtemp(join(TEMPLATES_DIR, "draft-"));
    if (blank) copyFolder(blank, join(draft, "pglite"));
    await applyMigrations({ DATA_DIR: draft }, migrations);
    await rename(join(draft, "pglite"), folder);
    await rm(draft, { recursive: true });
    return folder;
  } finally {
    await unlock();
  }
}

/** Makes the template once for each PostgreSQL server. It is renamed last, so no test sees a half-made one. */
async function postgresTemplate(): Promise<string> {
  const migrations = await readMigrations();
  const name = `parlour_template_${await templateKey(migrations)}`;
  const client = new pg.Client(postgresUrl);
  await client.connect();
  try {
    await client.query("SELECT pg_advisory_lock(hashtext($1))", [name]);
    if ((await client.query("SELECT FROM pg_database WHERE datname = $1", [name])).rowCount) return name;
    const draft = await createPostgresStorage();
    await applyMigrations(draft.env, migrations);
    await client.query(`ALTER DATABASE ${new URL(draft.env.DATABASE_URL ?? "").pathname.slice(1)} RENAME TO ${name}`);
    await draft.remove();
    return name;
  } finally {
    await client.end();
  }
}
