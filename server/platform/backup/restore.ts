import { isDeepStrictEqual } from "node:util";
import pg from "pg";
import type { Config } from "../config";
import { migrate, readMigrations, type Migration } from "../database/migrate";
import { openEngine } from "../database/open-database";
import { Keyring } from "../secrets/keyring";
import { fingerprintOf, storeKey } from "../secrets/open-keyring";
import { StartupError } from "../startup-error";
import { damaged, readBackup, type Entry, type Header } from "./backup-file";
import { columnsByTable, inBulkTransaction, queryOn, type Query } from "./tables";

const FOREIGN_KEYS = `
  SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
         format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
  FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`;

const SEQUENCES = `
  SELECT format('SELECT setval(%L, max(%I)) FROM %I', pg_get_serial_sequence(quote_ident(table_name), column_name),
                column_name, table_name) AS advance
  FROM information_schema.columns WHERE table_schema = current_schema() AND column_default LIKE 'nextval(%'`;

/** Tables that a server fills by itself. Their rows do not count as data, and a backup's rows replace them. */
const SELF_FILLED_TABLES = ["Installation", "SigningKey", "PushKey"];

/** Tokens cannot be checked, nor stored secrets decrypted, with a different key. */
function refuseOtherKey({ secretKey }: Config, { secret_key, key_fingerprint }: Header): void {
  const key = secretKey ?? secret_key;
  if (key && fingerprintOf(new Keyring(key)) === key_fingerprint) return;
  const where = secret_key ? " It is `secret_key` in the backup's first line, and secret.key in the old DATA_DIR." : "";
  throw new StartupError(`SECRET_KEY must be the key of the server that was backed up.${where}`);
}

async function migrationsOf(header: Header): Promise<Migration[]> {
  const migrations = (await readMigrations()).filter(({ name }) => header.migrations.includes(name));
  if (migrations.length === header.migrations.length) return migrations;
  throw new StartupError("The backup is from a newer Parlour: upgrade this one.");
}

/** A database that has only been started counts as empty, if its schema is no newer than the backup's. */
async function refuseUnlessEmpty(pool: pg.Pool, header: Header): Promise<void> {
  const tables = Object.keys(await columnsByTable(queryOn(pool)));
  if (tables.length === 0) return;
  const checks = tables
    .filter((table) => !SELF_FILLED_TABLES.includes(table))
    .map((table) => `EXISTS (SELECT FROM ${pg.escapeIdentifier(table)})`);
  const { rowCount } = await pool.query(
    `SELECT WHERE ${checks.join(" OR ")} OR EXISTS (SELECT FROM _prisma_migrations WHERE migration_name <> ALL ($1))`,
    [header.migrations],
  );
  if (rowCount) throw new StartupError("The database is not empty. Restore into a new database or a new DATA_DIR.");
}

/** Foreign keys are checked once at the end, so the order of tables does not matter. */
async function load(
  client: pg.ClientBase,
  file: string,
  header: Header,
  entries: AsyncIterable<Entry>,
): Promise<number> {
  if (!isDeepStrictEqual(await columnsByTable(queryOn(client)), header.columns)) throw damaged(file);
  const { rows: keys } = await client.query<{ drop: string; add: string }>(FOREIGN_KEYS);
  const deletions = SELF_FILLED_TABLES.filter((table) => table in header.columns).map(
    (table) => `DELETE FROM "${table}"`,
  );
  await client.query([...keys.map(({ drop }) => drop), ...deletions].join(";"));
  let [rowCount, promised] = [0, -1];
  for await (const entry of entries) {
    if ("row_count" in entry) promised = entry.row_count;
    if (!("table" in entry)) continue;
    const table = pg.escapeIdentifier(entry.table);
    await client.query(`INSERT INTO ${table} SELECT * FROM unnest($1::${table}[])`, [entry.rows]);
    rowCount += entry.rows.length;
  }
  if (rowCount !== promised) throw damaged(file);
  const { rows: sequences } = await client.query<{ advance: string }>(SEQUENCES);
  await client.query([...keys.map(({ add }) => add), ...sequences.map(({ advance }) => advance)].join(";"));
  return rowCount;
}

/** Loads a backup, all or nothing, into the schema that it was made with, then migrates. Returns the number of rows. */
export async function restore(
  config: Config,
  file: string,
  afterwards?: (query: Query) => Promise<void>,
): Promise<number> {
  const entries = readBackup(file);
  const { value: header } = await entries.next();
  if (!header || !("parlour_backup" in header)) throw damaged(file);
  refuseOtherKey(config, header);
  const migrations = await migrationsOf(header);

  const engine = await openEngine(config);
  try {
    await refuseUnlessEmpty(engine.pool, header);
    await migrate(engine.pool, migrations);
    const rowCount = await inBulkTransaction(engine.pool, "", (client) => load(client, file, header, entries));
    if (!config.secretKey && header.secret_key) storeKey(config.dataDir, header.secret_key);
    await migrate(engine.pool);
    await afterwards?.(queryOn(engine.pool));
    await engine.pool.query("ANALYZE");
    return rowCount;
  } finally {
    await engine.close();
  }
}
