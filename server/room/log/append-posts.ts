import type { Database, Statement } from "../../platform/database/database";
import type { Line as LineRow } from "../../platform/database/generated/client";
import { LOG_COLUMN_NAMES, LOG_COLUMNS, type RoomDraft } from "../changes/room-draft";

/** The columns of a post's line. `data` is left out, because only system lines have it and they are stored elsewhere. */
const LINE_COLUMNS = {
  roomId: "uuid",
  seq: "int",
  id: "uuid",
  role: `"Role"`,
  event: `"LineEvent"`,
  participantId: "uuid",
  author: "text",
  displayName: "text",
  color: "text",
  content: "text",
  semanticType: `"SemanticType"`,
  replyTo: "int",
  to: "text[]",
  files: "jsonb",
  client: "text",
  clientMessageId: "text",
  idempotencyKey: "text",
  cursorBefore: "int",
  byteCount: "int",
  createdAt: "timestamptz",
} satisfies Record<Exclude<keyof LineRow, "data">, string>;

const listed = (columns: Record<string, string>, sql: (name: string, type: string) => string): string =>
  Object.entries(columns)
    .map(([name, type]) => sql(name, type))
    .join(", ");
const LINE_NAMES = listed(LINE_COLUMNS, (name) => `"${name}"`);
/** One row carries a post's line and its room's new columns. The room's columns get a prefix to keep them apart. */
const ROOM_KEYS = LOG_COLUMN_NAMES.map((name) => [`r_${name}`, name] as const);

const ROW_TYPES: Record<string, string> = {
  ...LINE_COLUMNS,
  ...Object.fromEntries(ROOM_KEYS.map(([key, name]) => [key, LOG_COLUMNS[name]])),
  announcement: "text",
};
const ROW_KEYS = Object.keys(ROW_TYPES);
const parameter = (key: string): string => `$${ROW_KEYS.indexOf(key) + 1}::${ROW_TYPES[key]}`;

interface Shape {
  /** A single post uses plain parameters, which is faster than unpacking a batch from JSON. */
  isAlone: boolean;
  /** Only a retry key can conflict. `ON CONFLICT` doubles the work on the indexes, so it is used only when needed. */
  hasKeys: boolean;
  /** SKIP LOCKED keeps one busy room from holding up the batch, and two instances' batches from deadlocking. */
  isShared: boolean;
}

/** A post is stored only if its room is still at the version that its rules saw and its keys are new. */
function sqlFor({ isAlone, hasKeys, isShared }: Shape): string {
  const value = isAlone ? parameter : (key: string): string => `post."${key}"`;
  const isUnchanged = `id = ${value("roomId")} AND version = ${value("r_version")} - 1`;
  const unchanged = `"Room" WHERE ${isUnchanged} ${isShared ? "FOR NO KEY UPDATE SKIP LOCKED" : "LIMIT 1"}`;
  const batch = `post AS (
    SELECT post.* FROM json_to_recordset($1::json) AS post(${listed(ROW_TYPES, (key, type) => `"${key}" ${type}`)}),
    LATERAL (SELECT FROM ${unchanged}) AS unchanged),`;
  const isStored = isAlone
    ? `WHERE id = (SELECT "roomId" FROM stored)`
    : `FROM post WHERE room.id = ANY (ARRAY(SELECT "roomId" FROM stored)) AND room.id = post."roomId"`;
  const notify = `, pg_notify($${isAlone ? ROW_KEYS.length + 1 : 2}::text, ${value("announcement")})`;
  return `
    WITH ${isAlone ? "" : batch} stored AS (
      INSERT INTO "Line" (${LINE_NAMES}) SELECT ${listed(LINE_COLUMNS, value)} FROM ${isAlone ? unchanged : "post"}
      ${hasKeys ? "ON CONFLICT DO NOTHING" : ""} RETURNING "roomId"
    )
    UPDATE "Room" AS room SET ${listed(LOG_COLUMNS, (name) => `"${name}" = ${value(`r_${name}`)}`)}
    ${isStored}
    RETURNING ${isShared ? `concat(room.id${notify})` : "room.id"}`;
}

const statements: Record<string, Statement> = {};

function statementFor(shape: Shape): Statement {
  const name = `append_${+shape.isAlone}${+shape.hasKeys}${+shape.isShared}`;
  return (statements[name] ??= { name, text: sqlFor(shape) });
}

type Row = Record<string, unknown>;

/** Builds a post's row. Times are sent as text, which is faster, and the line's own time is reused where it can be. */
export function rowOf({ room, now, lines: [entry] }: RoomDraft, announcement: string | null): Row {
  const timeOf = (date: Date | null): string | undefined =>
    date === now ? entry?.line.createdAt : date?.toISOString();
  return {
    roomId: room.id,
    idempotencyKey: entry?.idempotencyKey ?? undefined,
    cursorBefore: entry?.cursorBefore,
    announcement: announcement ?? undefined,
    r_version: room.version,
    r_latestSeq: room.latestSeq,
    r_messageCount: room.messageCount,
    r_byteCount: room.byteCount,
    r_lastActivityAt: timeOf(room.lastActivityAt),
    r_lobbyAt: timeOf(room.lobbyAt),
    r_activeAt: timeOf(room.activeAt),
    r_unsearched: room.unsearched,
    r_expiresAt: timeOf(room.expiresAt),
    ...entry?.line,
  } satisfies Row & Record<`r_${keyof typeof LOG_COLUMNS}`, unknown>;
}

/** The driver would send the list of files as an SQL array. */
function valuesOf(row: Row, isShared: boolean): unknown[] {
  const keys = isShared ? ROW_KEYS : ROW_KEYS.slice(0, ROW_KEYS.indexOf("announcement"));
  return keys.map((key) => (ROW_TYPES[key] === "jsonb" && row[key] ? JSON.stringify(row[key]) : row[key]));
}

/** Stores one line in each of some rooms, with one statement. Gives the ids of the rooms that took theirs. */
export function appendPosts(db: Database, rows: Row[], channel: string): Promise<string[]> {
  const [first, second] = rows;
  const hasKeys = rows.some((row) => row.idempotencyKey ?? row.clientMessageId);
  const statement = statementFor({ isAlone: !second, hasKeys, isShared: db.shared });
  const values = first && !second ? valuesOf(first, db.shared) : [JSON.stringify(rows)];
  return db.run(statement, db.shared ? [...values, channel] : values);
}
