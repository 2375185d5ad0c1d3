import type { Config } from "../config";
import type { Database } from "../database/database";
import { openEngine } from "../database/open-database";
import { KeyedQueue } from "../keyed-queue";
import type { Entry } from "./backup-file";
import { withEmbeddedSnapshot } from "./embedded-snapshot";
import { streamEntries, readWithCursors } from "./snapshot";
import { inBulkTransaction, queryOn, type Query } from "./tables";

type Write = (entries: AsyncIterable<Entry>) => Promise<void>;

const backupQueue = new KeyedQueue();

/**
 * Opens the database without migrating it, passes a snapshot to `write`, and returns the number of rows. `afterwards`
 * may record the backup in the database.
 */
export async function backUp(
  config: Config,
  write: Write,
  afterwards?: (query: Query) => Promise<void>,
): Promise<number> {
  const engine = await openEngine(config);
  try {
    const rowCount = await inBulkTransaction(engine.pool, "ISOLATION LEVEL REPEATABLE READ READ ONLY", (client) =>
      streamEntries(config, queryOn(client), readWithCursors(queryOn(client)), write),
    );
    await afterwards?.(queryOn(engine.pool));
    return rowCount;
  } finally {
    await engine.close();
  }
}

/** Backs up from inside a running server, which keeps serving requests. */
export function backUpRunning({ config, db }: { config: Config; db: Database }, write: Write): Promise<number> {
  const query: Query = (text, values) => db.executeSql(text, values);
  return backupQueue.run(config.dataDir, () =>
    db.shared
      ? backUp(config, write)
      : withEmbeddedSnapshot(query, (rowsOf) => streamEntries(config, query, rowsOf, write)),
  );
}
