import type { Database, Statement } from "../platform/database/database";
import { wasRejected } from "../platform/database/failures";
import type { Line as LineRow } from "../platform/database/generated/client";
import { ONLY_A_LINE, ROOM_CHANNEL, type RoomCache } from "./room-cache";
import { LOG_COLUMN_NAMES, LOG_COLUMNS, type RoomDraft } from "./room-draft";

const BATCH_SIZE = 128;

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
} satisfies Record<keyof LineRow, string>;

const listed = (columns: Record<string, string>, sql: (name: string, type: string) => string): string =>
  Object.entries(columns)
    .map(([name, type]) => sql(name, type))
    .join(", ");
const LINE_NAMES = listed(LINE_COLUMNS, (name) => `"${name}"`);
/** A post's row holds its line's columns, and its room's under these names. */
const ROOM_KEYS = LOG_COLUMN_NAMES.map((name) => [`r_${name}`, name] as const);

// A post is stored only if its room is still at the version that its rules saw and its keys are new.
// SKIP LOCKED keeps one busy room from holding up the batch, and two instances' batches from deadlocking.
const APPEND: Statement = {
  name: "append_posts",
  text: `
    WITH post AS (
      SELECT post.* FROM json_to_recordset($1::json) AS post(
        ${listed(LINE_COLUMNS, (name, type) => `"${name}" ${type}`)},
        ${listed(LOG_COLUMNS, (name, type) => `"r_${name}" ${type}`)}, announcement text
      ), LATERAL (
        SELECT FROM "Room" WHERE id = post."roomId" AND version = r_version - 1 FOR NO KEY UPDATE SKIP LOCKED
      ) AS unchanged
    ), stored AS (
      INSERT INTO "Line" (${LINE_NAMES}) SELECT ${LINE_NAMES} FROM post ON CONFLICT DO NOTHING RETURNING "roomId"
    )
    UPDATE "Room" AS room SET ${listed(LOG_COLUMNS, (name) => `"${name}" = "r_${name}"`)}
    FROM post
    WHERE room.id = ANY (ARRAY(SELECT "roomId" FROM stored)) AND room.id = post."roomId"
    RETURNING concat(room.id, CASE WHEN announcement IS NOT NULL THEN pg_notify('${ROOM_CHANNEL}', announcement) END)`,
};

const ROW_TYPES: Record<string, string> = {
  ...LINE_COLUMNS,
  ...Object.fromEntries(ROOM_KEYS.map(([key, name]) => [key, LOG_COLUMNS[name]])),
  announcement: "text",
};
const ROW_KEYS = Object.keys(ROW_TYPES);
const parameter = (key: string): string => `$${ROW_KEYS.indexOf(key) + 1}::${ROW_TYPES[key]}`;

/** The same for a post that is alone. With no JSON to take apart and nothing to join, it is done sooner. */
const APPEND_ONE: Statement = {
  name: "append_post",
  text: `
    WITH stored AS (
      INSERT INTO "Line" (${LINE_NAMES}) SELECT ${listed(LINE_COLUMNS, parameter)}
      FROM "Room" WHERE id = ${parameter("roomId")} AND version = ${parameter("r_version")} - 1
      FOR NO KEY UPDATE SKIP LOCKED ON CONFLICT DO NOTHING RETURNING "roomId"
    )
    UPDATE "Room" SET ${listed(LOG_COLUMNS, (name) => `"${name}" = ${parameter(`r_${name}`)}`)}
    WHERE id = (SELECT "roomId" FROM stored)
    RETURNING concat(id, CASE WHEN ${parameter("announcement")} IS NOT NULL
                              THEN pg_notify('${ROOM_CHANNEL}', ${parameter("announcement")}) END)`,
};

type Row = Record<string, unknown>;

/** The driver would send the list of files as an SQL array. */
const valuesOf = (row: Row): unknown[] =>
  ROW_KEYS.map((key) => (ROW_TYPES[key] === "jsonb" && row[key] ? JSON.stringify(row[key]) : row[key]));

interface Pending {
  draft: RoomDraft;
  resolve: (stored: boolean) => void;
  reject: (error: unknown) => void;
}

/** Stores the plain posts of many rooms with one statement, so that they share a round trip and a sync to disk. */
export class SharedCommit {
  private readonly pending: Pending[] = [];
  private busy = false;

  constructor(
    private readonly db: Database,
    private readonly rooms: RoomCache,
  ) {}

  /** Call it inside the room's queue. False means that nothing was stored, and the post must be decided again. */
  append(draft: RoomDraft): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.pending.push({ draft, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.busy || this.pending.length === 0) return;
    this.busy = true;
    // Whatever else arrives in this turn of the event loop joins the batch.
    setImmediate(() => void this.commit(this.pending.splice(0, BATCH_SIZE)));
  }

  private async commit(batch: Pending[]): Promise<void> {
    try {
      const stored = new Set(await this.store(batch.map(({ draft }) => this.rowOf(draft))));
      for (const { draft, resolve } of batch) {
        if (stored.has(draft.room.id)) this.rooms.publish(draft.room);
        resolve(stored.has(draft.room.id));
      }
    } catch (error) {
      // After a rejection each post tries alone, so a bad one fails alone. After anything else, it may have been stored.
      for (const { draft, resolve, reject } of batch) {
        this.rooms.forget(draft.room.id);
        if (wasRejected(error)) resolve(false);
        else reject(error);
      }
    } finally {
      this.busy = false;
      this.schedule();
    }
  }

  private store(rows: Row[]): Promise<string[]> {
    const [first, second] = rows;
    return first && !second ? this.db.run(APPEND_ONE, valuesOf(first)) : this.db.run(APPEND, [JSON.stringify(rows)]);
  }

  private rowOf({ room, lines: [entry] }: RoomDraft): Row {
    const announcement = this.rooms.announcement(room.id, room.version, ONLY_A_LINE);
    const row: Row = {
      roomId: room.id,
      idempotencyKey: entry?.idempotencyKey,
      cursorBefore: entry?.cursorBefore,
      announcement,
      ...entry?.line,
    };
    for (const [key, name] of ROOM_KEYS) row[key] = room[name];
    return row;
  }
}
