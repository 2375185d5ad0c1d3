import type pg from "pg";

const CHECKPOINT_AFTER_BYTES = 16 * 1024 * 1024;

/** Autovacuum's default thresholds. */
const TABLES_DUE = `
  SELECT relid::regclass::text AS name FROM pg_stat_user_tables JOIN pg_class ON pg_class.oid = relid
  WHERE n_dead_tup > 50 + 0.2 * greatest(reltuples, 0) OR n_mod_since_analyze > 50 + 0.1 * greatest(reltuples, 0)
  UNION
  SELECT oid::regclass::text FROM pg_class WHERE relkind = 'r' AND age(relfrozenxid) > 200000000`;

/** Does the work of the autovacuum and checkpointer processes, which PGlite lacks. Other queries run between steps. */
export async function tidy(pool: pg.Pool): Promise<void> {
  await pool.query("SELECT pg_stat_force_next_flush()");
  const due = await pool.query<{ name: string }>(TABLES_DUE);
  for (const { name } of due.rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
  const backlog = await pool.query("SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1", [
    CHECKPOINT_AFTER_BYTES,
  ]);
  if (backlog.rowCount) await pool.query("CHECKPOINT");
}
