import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { checkCommits } from "./check-commits";
import type { Database, Statement } from "./database";
import { wasRejected } from "./failures";
import { PrismaClient } from "./generated/client";
import { statementNamer } from "./statement-names";

/** What differs between PGlite and PostgreSQL. Everything above the pool is the same for both. */
export interface Engine extends Pick<Database, "shared" | "listen" | "runMaintenance" | "close"> {
  /** Connections with no statement timeout, for migrations and backups. */
  pool: pg.Pool;
  /** Connections for requests and jobs. If this is missing, they use `pool`. */
  requests?: pg.Pool;
  /** Where the tables are, if not in `public`. */
  schema?: string;
}

/** How long a caller may queue for a connection. A burst waits its turn; only a stuck database gets this far. */
const QUEUE_TIMEOUT_MS = 60_000;
const TRANSACTION_TIMEOUT_MS = 30_000;

const unparsed: pg.CustomTypesConfig = { getTypeParser: () => (text: string) => text };

/**
 * Sequential scans are off, because a prepared statement keeps the plan from when its table was small. Before
 * PostgreSQL 18, an unavoidable scan then looks so costly that it would be JIT-compiled, so JIT is off too.
 */
export const PLANNER_SETTINGS = "SET enable_seqscan = off; SET jit = off;";

/** `sessionSettings` is SQL that each new connection runs first. */
export function createPool(config: pg.PoolConfig, sessionSettings = PLANNER_SETTINGS): pg.Pool {
  const pool = new pg.Pool({
    connectionTimeoutMillis: QUEUE_TIMEOUT_MS,
    idleTimeoutMillis: 0,
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, though its types do not say so
    onConnect: (client) => client.query(sessionSettings),
    ...config,
  });
  // A broken connection fails its query and leaves the pool. Without a listener, its error would also end the process.
  const ignore = (): void => undefined;
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  pool.on("connect", checkCommits);
  return pool;
}

export function databaseOver(engine: Engine): Database {
  const pool = engine.requests ?? engine.pool;
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool, { schema: engine.schema, statementNameGenerator: statementNamer() }),
    transactionOptions: { maxWait: QUEUE_TIMEOUT_MS, timeout: TRANSACTION_TIMEOUT_MS },
  });
  let [callCount, roundTrips] = [0, 0];
  const counted = new WeakSet<pg.PoolClient>();
  pool.on("acquire", (client) => {
    callCount++;
    if (counted.has(client)) return;
    counted.add(client);
    client.on("drain", () => roundTrips++);
  });
  const unanswered = new Set<{ since: number }>();
  const rows: Database["rows"] = async (statement, values) => {
    const call = { since: performance.now() };
    unanswered.add(call);
    try {
      return await rowsOf(pool, statement, values);
    } finally {
      unanswered.delete(call);
    }
  };
  let closing: Promise<void> | undefined;
  return {
    prisma,
    shared: engine.shared,
    schema: engine.schema ?? "public",
    listen: engine.listen,
    runMaintenance: engine.runMaintenance,
    callCount: () => callCount,
    roundTrips: () => roundTrips,
    run: async (statement, values) => (await rows<[string]>(statement, values)).map(([column]) => column),
    rows,
    longestWaitMs() {
      const [oldest] = unanswered;
      return oldest ? performance.now() - oldest.since : 0;
    },
    async executeSql(text, values) {
      // Several statements give several results.
      const results = [await pool.query<Record<string, unknown>>(text, values)].flat();
      return { rows: results.flatMap((result) => result.rows) };
    },
    close: () => (closing ??= prisma.$disconnect().finally(() => engine.close())),
  };
}

async function rowsOf<Row extends unknown[]>(
  pool: pg.Pool,
  { name, text }: Statement,
  values: readonly unknown[],
): Promise<Row[]> {
  const client = await pool.connect();
  try {
    const { rows } = await client.query<Row>({
      name,
      text,
      values: [...values],
      rowMode: "array",
      types: unparsed,
    });
    client.release();
    return rows;
  } catch (error) {
    // After a rejected statement the connection still works, so it is kept along with its prepared statements.
    client.release(!wasRejected(error));
    throw error;
  }
}
