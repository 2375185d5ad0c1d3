import pg from "pg";
import { StartupError } from "../startup-error";
import { columnOf, type RowsOf } from "./snapshot";
import type { Query } from "./tables";

// Takes a snapshot of the embedded database. That has one connection, so a long transaction would stop the server.
// Instead each table is read in short steps, in page order, skipping rows written after the snapshot began. A trigger
// copies aside any row that is changed or deleted before it has been read. A row version never moves, so each row of
// the snapshot is read exactly once.

const STEP_BYTES = 256 * 1024;
const STEP_ROWS = 500;
const LAST_PLACE = "'(4294967295,65535)'";
/** A row holds only the low 32 bits of the transaction that wrote it. */
const LAST_COMPARABLE_TRANSACTION = 4_000_000_000;

const DROP_SNAPSHOT = "DROP SCHEMA IF EXISTS parlour_backup CASCADE";

// The tables are unlogged so that crash recovery empties them, and an interrupted backup's triggers then do nothing.
const CREATE_SNAPSHOT = `
  ${DROP_SNAPSHOT};
  CREATE SCHEMA parlour_backup;
  CREATE UNLOGGED TABLE parlour_backup.reading AS
    SELECT oid AS source, pg_relation_filenode(oid) AS file, '(0,0)'::tid AS after,
           format('(%s,0)', pg_relation_size(oid) / current_setting('block_size')::int)::tid AS before,
           pg_current_xact_id()::text::bigint AS moment
    FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace;
  ALTER TABLE parlour_backup.reading ADD PRIMARY KEY (source);
  CREATE UNLOGGED TABLE parlour_backup.set_aside (source oid, place tid, line text, PRIMARY KEY (source, place));

  CREATE FUNCTION parlour_backup.set_aside() RETURNS trigger LANGUAGE plpgsql SET datestyle = ISO AS $$ BEGIN
    INSERT INTO parlour_backup.set_aside SELECT source, OLD.ctid, OLD::text FROM parlour_backup.reading
    WHERE source = TG_RELID AND OLD.ctid > after AND OLD.xmin::text::bigint < moment;
    RETURN NULL;
  END $$;

  CREATE FUNCTION parlour_backup.step(wanted regclass) RETURNS SETOF text LANGUAGE plpgsql SET datestyle = ISO AS $$
  DECLARE
    state parlour_backup.reading; unread refcursor; reached tid; line text; bytes int := 0; taken int := 0;
  BEGIN
    SELECT * INTO state FROM parlour_backup.reading WHERE source = wanted AND file = pg_relation_filenode(wanted);
    IF NOT FOUND THEN RAISE 'The database restarted, or rewrote %, during the backup.', wanted; END IF;
    IF state.after < ${LAST_PLACE} THEN
      OPEN unread FOR EXECUTE format(
        'SELECT ctid, ROW(each.*)::text FROM %s AS each WHERE ctid > $1 AND ctid < $2 AND xmin::text::bigint < $3', wanted
      ) USING state.after, state.before, state.moment;
      WHILE bytes < ${STEP_BYTES} AND taken < ${STEP_ROWS} LOOP
        FETCH unread INTO reached, line;
        EXIT WHEN NOT FOUND;
        RETURN NEXT line;
        bytes := bytes + octet_length(line); taken := taken + 1;
      END LOOP;
      CLOSE unread;
      UPDATE parlour_backup.reading SET after = coalesce(reached, ${LAST_PLACE}) WHERE source = wanted;
    END IF;
    WHILE bytes < ${STEP_BYTES} AND taken < ${STEP_ROWS} LOOP
      DELETE FROM parlour_backup.set_aside AS kept WHERE source = wanted
        AND place = (SELECT place FROM parlour_backup.set_aside WHERE source = wanted ORDER BY place LIMIT 1)
      RETURNING kept.line INTO line;
      EXIT WHEN NOT FOUND;
      RETURN NEXT line;
      bytes := bytes + octet_length(line); taken := taken + 1;
    END LOOP;
  END $$;

  DO $$ DECLARE watched regclass; BEGIN
    FOR watched IN SELECT source FROM parlour_backup.reading LOOP
      EXECUTE format('CREATE TRIGGER set_aside AFTER UPDATE OR DELETE ON %s FOR EACH ROW
                      EXECUTE FUNCTION parlour_backup.set_aside()', watched);
    END LOOP;
  END $$`;

/** Drops the snapshot's tables and triggers, including any that an interrupted backup left behind. */
export async function releaseSnapshot(query: Query): Promise<void> {
  await query(DROP_SNAPSHOT);
}

/** Lets `read` see a snapshot while others keep writing. It needs a single connection, and one snapshot at a time. */
export async function withEmbeddedSnapshot<Result>(
  query: Query,
  read: (rowsOf: RowsOf) => Promise<Result>,
): Promise<Result> {
  const [transaction] = await columnOf(query, "SELECT pg_snapshot_xmax(pg_current_snapshot())::text");
  if (Number(transaction) > LAST_COMPARABLE_TRANSACTION) {
    throw new StartupError("After four billion commits, back up with the server stopped, and restore that backup.");
  }
  await query(CREATE_SNAPSHOT);
  async function* rowsOf(table: string): AsyncGenerator<string[]> {
    const step = (): Promise<string[]> =>
      columnOf(query, "SELECT parlour_backup.step($1)", [pg.escapeIdentifier(table)]);
    for (let rows = await step(); rows.length > 0; rows = await step()) yield rows;
  }
  return read(rowsOf).finally(() => releaseSnapshot(query));
}
