import pg from "pg";
import type { Config } from "../config";
import { generatedKey } from "../secrets/open-keyring";
import { StartupError } from "../startup-error";
import type { Entry, Header } from "./backup-file";
import { columnsByTable, type Query } from "./tables";

/** Reads one table of a snapshot, in batches of rows. */
export type RowsOf = (table: string) => AsyncIterable<string[]>;

const BATCH_ROWS = 200;
/** A longer row is a batch by itself. So a batch holds a few megabytes at most, or one row. */
const SHORT_ROW_BYTES = 16 * 1024;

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

/** A row's place in its table, and its text if that is short. */
interface Listed {
  place: string;
  line: string | null;
}

/** Reads tables with cursors. The connection must keep one transaction open, so that each row's `ctid` stays valid. */
export function readWithCursors(query: Query): RowsOf {
  return async function* (table) {
    const lines = `SELECT ctid AS place, ROW(each.*)::text AS line FROM ${pg.escapeIdentifier(table)} AS each`;
    // With an OFFSET, the planner works out each row's text only once.
    await query(`DECLARE batches CURSOR FOR
      SELECT place, CASE WHEN octet_length(line) <= ${SHORT_ROW_BYTES} THEN line END AS line FROM (${lines} OFFSET 0) AS sized`);
    const fetchBatch = async (): Promise<Listed[]> =>
      (await query(`FETCH ${BATCH_ROWS} FROM batches`)).rows as Listed[];
    for (let batch = await fetchBatch(); batch.length > 0; batch = await fetchBatch()) {
      const short = batch.flatMap(({ line }) => line ?? []);
      if (short.length > 0) yield short;
      for (const { place, line } of batch) {
        if (line === null) yield await columnOf(query, `SELECT line FROM (${lines}) AS rows WHERE place = $1`, [place]);
      }
    }
    await query("CLOSE batches");
  };
}

/** Streams a backup's entries to `write`, in constant memory. Returns the number of rows. */
export async function streamEntries(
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
