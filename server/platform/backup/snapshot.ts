import pg from "pg";
import type { Config } from "../config";
import { generatedKey } from "../secrets/open-keyring";
import { StartupError } from "../startup-error";
import type { Entry, Header } from "./backup-file";
import { columnsByTable, type Query } from "./tables";

/** One moment of the database, as batches of each table's rows. */
export type RowsOf = (table: string) => AsyncIterable<string[]>;

const BATCH_ROWS = 200;
/** A row that holds bytes is a chunk of a file, and far larger than any other. */
const BATCH_ROWS_OF_BYTES = 1;
const HOLDS_BYTES = "SELECT FROM pg_attribute WHERE attrelid = $1::regclass AND atttypid = 'bytea'::regtype";

export async function columnOf(query: Query, text: string, values?: unknown[]): Promise<string[]> {
  return (await query(text, values)).rows.flatMap((row) => Object.values(row as Record<string, string>));
}

async function headerOf(query: Query, config: Config): Promise<Header> {
  const columns = await columnsByTable(query);
  const [fingerprint] = columns.Installation
    ? await columnOf(query, `SELECT "keyFingerprint" FROM "Installation"`)
    : [];
  if (!fingerprint) {
    throw new StartupError(
      `${config.databaseUrl ? "DATABASE_URL" : "DATA_DIR"} leads to a database that Parlour has never used.`,
    );
  }
  return {
    parlour_backup: 1,
    created_at: new Date().toISOString(),
    migrations: await columnOf(query, "SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL"),
    key_fingerprint: fingerprint,
    secret_key: config.secretKey ? undefined : generatedKey(config.dataDir),
    columns,
  };
}

/** For a connection that holds one transaction open throughout. */
export function throughCursors(query: Query): RowsOf {
  return async function* (table) {
    const holdsBytes = (await query(HOLDS_BYTES, [pg.escapeIdentifier(table)])).rows.length > 0;
    await query(`DECLARE batches CURSOR FOR SELECT ROW(each.*)::text FROM ${pg.escapeIdentifier(table)} AS each`);
    const fetchBatch = (): Promise<string[]> =>
      columnOf(query, `FETCH ${holdsBytes ? BATCH_ROWS_OF_BYTES : BATCH_ROWS} FROM batches`);
    for (let rows = await fetchBatch(); rows.length > 0; rows = await fetchBatch()) yield rows;
    await query("CLOSE batches");
  };
}

/** Hands a backup's entries to `write`, in constant memory. Gives the number of rows. */
export async function passEntries(
  config: Config,
  query: Query,
  rowsOf: RowsOf,
  write: (entries: AsyncIterable<Entry>) => Promise<void>,
): Promise<number> {
  const header = await headerOf(query, config);
  let rowCount = 0;
  async function* entries(): AsyncGenerator<Entry> {
    yield header;
    for (const table of Object.keys(header.columns)) {
      for await (const rows of rowsOf(table)) {
        rowCount += rows.length;
        yield { table, rows };
      }
    }
    yield { row_count: rowCount };
  }
  await write(entries());
  return rowCount;
}
