import type { Config } from "../config";
import type { Database } from "../database/database";
import { openEngine } from "../database/open-database";
import { KeyedQueue } from "../keyed-queue";
import type { Entry } from "./backup-file";
import { withMomentKept } from "./kept-moment";
import { passEntries, throughCursors } from "./snapshot";
import { inBulk, queryOn, type Query } from "./tables";

type Write = (entries: AsyncIterable<Entry>) => Promise<void>;

const turns = new KeyedQueue();

/**
 * Opens the database, and hands one moment of it to `write`. It migrates nothing. Gives the number of rows.
 * `afterwards` may note the backup in the database.
 */
export async function backUp(
  config: Config,
  write: Write,
  afterwards?: (query: Query) => Promise<void>,
): Promise<number> {
  const engine = await openEngine(config);
  try {
    const rowCount = await inBulk(engine.pool, "ISOLATION LEVEL REPEATABLE READ READ ONLY", (client) =>
      passEntries(config, queryOn(client), throughCursors(queryOn(client)), write),
    );
    await afterwards?.(queryOn(engine.pool));
    return rowCount;
  } finally {
    await engine.close();
  }
}

/** The same from inside a server, which goes on serving. */
export function backUpRunning({ config, db }: { config: Config; db: Database }, write: Write): Promise<number> {
  const query: Query = (text, values) => db.executeSql(text, values);
  return turns.run(config.dataDir, () =>
    db.shared ? backUp(config, write) : withMomentKept(query, (rowsOf) => passEntries(config, query, rowsOf, write)),
  );
}
