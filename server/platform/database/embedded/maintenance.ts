import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";

const CHECKPOINT_AFTER_BYTES = 16 * 1024 * 1024;
/** A vacuum reads all of a table's indexes in one step. For a table up to this size, that is too quick to notice. */
const SMALL_TABLE_BYTES = 8 * 1024 * 1024;
const IDLE_CHECK_MS = 2000;
/** The background jobs alone make about this many queries in that time. */
const CALLS_WHEN_IDLE = 3;

interface Due {
  name: string;
  analyze: boolean;
  vacuum: boolean;
  mayWait: boolean;
}

/** Autovacuum's default thresholds. The catalogs count too, since each ANALYZE leaves dead rows in `pg_statistic`. */
const TABLES_DUE = `
  SELECT name, "analyze", vacuum OR old AS vacuum,
         CASE WHEN vacuum AND NOT old THEN dead < live AND pg_total_relation_size(oid) > ${SMALL_TABLE_BYTES} END AS "mayWait"
  FROM (
    SELECT oid, oid::regclass::text AS name, pg_stat_get_dead_tuples(oid) AS dead, reltuples AS live,
           relnamespace <> 'pg_catalog'::regnamespace
             AND pg_stat_get_mod_since_analyze(oid) > 50 + 0.1 * greatest(reltuples, 0) AS "analyze",
           pg_stat_get_dead_tuples(oid) > 50 + 0.2 * greatest(reltuples, 0) AS vacuum,
           age(relfrozenxid) > 200000000 AS old
    FROM pg_class WHERE relkind = 'r'
  ) AS each WHERE "analyze" OR vacuum OR old`;

/**
 * Checks that a vacuum fits on the disk. It copies each newly visited page that it does not empty to the write-ahead
 * log, and no checkpoint can run in between.
 */
const VACUUM_FITS = `
  SELECT FROM pg_class AS main JOIN pg_class AS part ON part.oid IN (main.oid, main.reltoastrelid)
  WHERE main.oid = $1::regclass GROUP BY main.oid
  HAVING sum(pg_relation_size(part.oid) - part.relallvisible * 8192::bigint) * pg_stat_get_live_tuples(main.oid)
         / (1 + pg_stat_get_live_tuples(main.oid) + pg_stat_get_dead_tuples(main.oid)) < $2`;

/** Samples 1,500 rows instead of 30,000, and skips the search index's words, which would take longer than the rest. */
const analyzing = (table: string): string => `
  SET LOCAL default_statistics_target = 5;
  ${/^"Search(Text|Part)"$/.test(table) ? `ALTER TABLE ${table} ALTER words SET STATISTICS 0;` : ""}
  ANALYZE ${table}`;

async function isQuiet(pool: pg.Pool): Promise<boolean> {
  let calls = 0;
  const count = (): number => calls++;
  pool.on("acquire", count);
  await sleep(IDLE_CHECK_MS);
  pool.off("acquire", count);
  return calls <= CALLS_WHEN_IDLE;
}

/**
 * Does the work of the autovacuum and checkpointer processes, which PGlite lacks. Other queries run between steps.
 * Vacuuming a large table waits until the server is idle, unless half of the table's rows are dead.
 */
export async function runMaintenance(pool: pg.Pool, freeBytes: number): Promise<void> {
  async function vacuumIfFitting(table: string): Promise<void> {
    if ((await pool.query(VACUUM_FITS, [table, freeBytes])).rowCount) await pool.query(`VACUUM ${table}`);
  }
  await pool.query("SELECT pg_stat_force_next_flush()");
  const { rows: due } = await pool.query<Due>(TABLES_DUE);
  for (const { name, analyze, vacuum, mayWait } of due) {
    if (vacuum && !mayWait) await vacuumIfFitting(name);
    if (analyze) await pool.query(analyzing(name));
  }
  const backlog = await pool.query("SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1", [
    CHECKPOINT_AFTER_BYTES,
  ]);
  if (backlog.rowCount) await pool.query("CHECKPOINT");
  const large = due.find(({ mayWait }) => mayWait);
  if (large && (await isQuiet(pool))) await vacuumIfFitting(large.name);
}
