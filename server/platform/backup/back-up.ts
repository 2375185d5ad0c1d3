import pg from "pg";
import type { Config } from "../config";
import { openEngine } from "../database/open-database";
import { generatedKey } from "../secrets/open-keyring";
import { StartupError } from "../startup-error";
import { writeBackup, type Entry, type Header } from "./backup-file";
import { columnsByTable, inBulk } from "./tables";

const BATCH_ROWS = 200;
/** A row that holds bytes is a chunk of a file, and far larger than any other. */
const BATCH_ROWS_OF_BYTES = 1;
const TABLES_OF_BYTES = `
  SELECT table_name::text FROM information_schema.columns WHERE table_schema = current_schema() AND data_type = 'bytea'`;

async function columnOf(client: pg.ClientBase, text: string): Promise<string[]> {
  return (await client.query<[string]>({ text, rowMode: "array" })).rows.flat();
}

async function headerOf(client: pg.ClientBase, config: Config): Promise<Header> {
  const columns = await columnsByTable(client);
  const [fingerprint] = columns.Installation
    ? await columnOf(client, `SELECT "keyFingerprint" FROM "Installation"`)
    : [];
  if (!fingerprint) {
    throw new StartupError(
      `${config.databaseUrl ? "DATABASE_URL" : "DATA_DIR"} leads to a database that Parlour has never used.`,
    );
  }
  return {
    parlour_backup: 1,
    created_at: new Date().toISOString(),
    migrations: await columnOf(client, "SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL"),
    key_fingerprint: fingerprint,
    secret_key: config.secretKey ? undefined : generatedKey(config.dataDir),
    columns,
  };
}

/** Writes one snapshot of the database to `file`, in constant memory. It migrates nothing. Gives the number of rows. */
export async function backUp(config: Config, file: string): Promise<number> {
  let rowCount = 0;
  async function* entriesIn(client: pg.ClientBase): AsyncGenerator<Entry> {
    const header = await headerOf(client, config);
    yield header;
    const ofBytes = await columnOf(client, TABLES_OF_BYTES);
    for (const table of Object.keys(header.columns)) {
      const batchRows = ofBytes.includes(table) ? BATCH_ROWS_OF_BYTES : BATCH_ROWS;
      await client.query(
        `DECLARE batches CURSOR FOR SELECT ROW(each.*)::text FROM ${pg.escapeIdentifier(table)} AS each`,
      );
      const fetchBatch = (): Promise<string[]> => columnOf(client, `FETCH ${batchRows} FROM batches`);
      for (let rows = await fetchBatch(); rows.length > 0; rows = await fetchBatch()) {
        rowCount += rows.length;
        yield { table, rows };
      }
      await client.query("CLOSE batches");
    }
    yield { row_count: rowCount };
  }

  const engine = await openEngine(config);
  try {
    await inBulk(engine.pool, "ISOLATION LEVEL REPEATABLE READ READ ONLY", (client) =>
      writeBackup(file, entriesIn(client)),
    );
    return rowCount;
  } finally {
    await engine.close();
  }
}
