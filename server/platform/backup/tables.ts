import type pg from "pg";

export type Query = (text: string, values?: unknown[]) => Promise<{ rows: unknown[] }>;

export function queryOn(db: pg.ClientBase | pg.Pool): Query {
  return (text, values) => db.query(text, values);
}

/** Parlour's tables with their columns. */
export async function columnsByTable(query: Query): Promise<Record<string, string[]>> {
  const { rows } = await query(`
    SELECT relname AS name, array_agg(attname::text ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> '_prisma_migrations'
    GROUP BY relname ORDER BY relname`);
  return Object.fromEntries(
    (rows as { name: string; columns: string[] }[]).map(({ name, columns }) => [name, columns]),
  );
}

/** Runs `work` in one transaction that has a fixed date format, no timeout, and sequential scans allowed. */
export async function inBulkTransaction<Result>(
  pool: pg.Pool,
  mode: string,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  try {
    await client.query(
      `BEGIN ${mode}; SET LOCAL enable_seqscan = on; SET LOCAL datestyle = ISO; SET LOCAL statement_timeout = 0`,
    );
    const result = await work(client);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    client.release(true);
    throw error;
  }
}
