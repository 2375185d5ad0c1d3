import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type pg from "pg";
import { PACKAGE_ROOT } from "../package-root";
import { StartupError } from "../startup-error";
import { closeToDataApi } from "./postgres/close-to-data-api";

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

export const MIGRATIONS_DIR = resolve(PACKAGE_ROOT, "prisma", "migrations");

/** Uses Prisma's own lock and table, so that Prisma's command line and Parlour agree on the migration history. */
const PREPARE_HISTORY = `
  SELECT pg_advisory_xact_lock(72707369);
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export async function readMigrations(folder = MIGRATIONS_DIR): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      // A checkout with Windows line endings is still the same migration.
      const sql = (await readFile(join(folder, name, "migration.sql"), "utf8")).replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    }),
  );
}

/** Applies what is pending, each migration in a transaction of its own. Instances that start together take turns. */
export async function migrate(pool: pg.Pool, wanted?: Migration[], keyFingerprint = ""): Promise<void> {
  const migrations = wanted ?? (await readMigrations());
  const client = await pool.connect();
  try {
    while (await applyNext(client, migrations, keyFingerprint));
    client.release();
  } catch (error) {
    client.release(true);
    if (error instanceof StartupError) throw error;
    throw new StartupError(`The database could not be migrated: ${(error as Error).message}.`, { cause: error });
  }
}

async function applyNext(client: pg.PoolClient, migrations: Migration[], keyFingerprint: string): Promise<boolean> {
  await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${PREPARE_HISTORY}`);
  const { rows: applied } = await client.query<Omit<Migration, "sql">>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL",
  );
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new StartupError(`The database has the migration ${name}, which this Parlour lacks: upgrade Parlour.`);
    }
    if (known.checksum !== checksum) {
      throw new StartupError(`The migration ${name} has changed since this database applied it: restore its file.`);
    }
  }
  const next = migrations.find((migration) => !applied.some(({ name }) => name === migration.name));
  if (next) {
    // Unlike a request, a migration may have to read whole tables.
    await client.query("SET LOCAL enable_seqscan = on");
    // A migration can tell this server's tables from another server's by the fingerprint of their key.
    await client.query("SELECT set_config('parlour.key_fingerprint', $1, true)", [keyFingerprint]);
    await client.query(next.sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), next.checksum, next.name],
    );
  }
  // This runs in the migration's transaction, so that a new table is never exposed. It rechecks the older tables too.
  const done = migrations.filter((each) => each === next || applied.some(({ name }) => name === each.name));
  await closeToDataApi(
    client,
    done.map(({ sql }) => sql),
  );
  await client.query("COMMIT");
  return next !== undefined;
}
