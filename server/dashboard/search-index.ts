import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { correctLines, nextCorrection } from "../coordination/corrected-lines";
import type { Database } from "../platform/database/database";
import { Prisma } from "../platform/database/generated/client";
import type { Job } from "../platform/jobs";
import { isRefusal } from "../platform/refusal";
import { plainAccess } from "../room/access/access";
import { toLine, UNSHOWN_COLUMNS, type Line } from "../room/log/line";
import { readLines } from "../room/log/read-lines";
import { textsOf } from "../room/log/search-terms";
import type { RoomState } from "../room/room-state";
import type { Uses } from "../room/services";
import { indexedWordsOf } from "./search-words";

// Posting only marks a room as `unsearched`, so that no post waits for the index. The index catches up here.

/** Pages are small, because the embedded database does nothing else while it indexes one. */
const PAGE = { limit: 100, maxBytes: 16 * 1024 };
/** PostgreSQL indexes a row's words in one step, so a line with more than this is split into parts. */
const WORDS_IN_A_ROW = 1000;

const KEYS = { SearchText: "seq", SearchPart: "seq, part" };

interface Row {
  seq: number;
  part?: number;
  words: string[];
}

/** The embedded database blocks the event loop, so this lets waiting requests be answered between steps. */
const yieldToRequests = (db: Database): Promise<void> => (db.shared ? setImmediate() : sleep(2));

async function insert(db: Database, table: keyof typeof KEYS, roomId: string, rows: Row[]): Promise<void> {
  // New words go to a pending list. PostgreSQL merges it at 64 kB, and the embedded database in a separate step below.
  const mergeAfter = db.shared ? "64kB" : "4MB";
  const keys = Prisma.raw(KEYS[table]);
  await yieldToRequests(db);
  // The lock keeps the room from being erased meanwhile. A row only ever gains words, so two runs may overlap.
  await db.prisma.$executeRaw`
    INSERT INTO ${Prisma.raw(`"${table}"`)} AS stored ("roomId", "organizationId", ${keys}, words)
    SELECT room.id, room."organizationId", ${keys}, array_to_tsvector(line.words)
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS line(seq int, part int, words text[]),
         (SELECT id, "organizationId" FROM "Room" WHERE id = ${roomId}::uuid FOR KEY SHARE) AS room,
         set_config('gin_pending_list_limit', ${mergeAfter}, true)
    ON CONFLICT ("roomId", ${keys}) DO UPDATE SET words = stored.words || excluded.words`;
  if (db.shared) return;
  await yieldToRequests(db);
  await db.executeSql(`SELECT gin_clean_pending_list('"${table}_words_idx"')`);
}

/** A line's own row is stored after its parts, because that row marks the line as indexed. */
async function store(db: Database, roomId: string, texts: { seq: number; text: string }[]): Promise<void> {
  const rows: Row[] = [];
  for (const { seq, text } of texts) {
    const words = indexedWordsOf(text);
    const isCut = words.length > WORDS_IN_A_ROW;
    for (let part = 0; isCut && words.length > 0; part++) {
      await insert(db, "SearchPart", roomId, [{ seq, part, words: words.splice(0, WORDS_IN_A_ROW) }]);
    }
    rows.push({ seq, words });
  }
  await insert(db, "SearchText", roomId, rows);
}

/** Of the server's own lines, only the names of a version's files are searched. */
function textOf(line: Line): { seq: number; text: string } {
  return { seq: line.seq, text: textsOf(line.role === "system" ? { ...line, content: "" } : line).join("\n") };
}

/** Indexes the next corrected line again, with its corrections. Returns false if there was none. */
async function indexNextCorrection(db: Database, room: RoomState): Promise<boolean> {
  if (room.publishedRevision === 0) return false;
  const access = plainAccess(room);
  const where = { roomId: room.id, seq: 0 };
  const done = await db.prisma.searchText.findFirst({ where, select: { eventCursor: true } });
  const next = await nextCorrection(db, access, done?.eventCursor ?? 0);
  if (!next) return false;
  const rows = await db.prisma.line.findMany({ where: { roomId: room.id, id: next.messageId }, omit: UNSHOWN_COLUMNS });
  await store(db, room.id, (await correctLines(db, access, rows.map(toLine))).map(textOf));
  await db.prisma.searchText.updateMany({ where, data: { eventCursor: next.cursor } });
  return true;
}

async function indexNextPage(db: Database, room: RoomState): Promise<void> {
  const { id: roomId, name, topic } = room;
  const last = await db.prisma.searchText.findFirst({
    where: { roomId },
    orderBy: { seq: "desc" },
    select: { seq: true },
  });
  const after = last?.seq ?? 0;
  const lines = await readLines(db, room, { after, ...PAGE });
  const texts = lines.map(textOf);
  await store(db, roomId, last ? texts : [{ seq: 0, text: `${name} ${topic ?? ""}` }, ...texts]);
  const reached = after + lines.length;
  if (reached < room.latestSeq || (await indexNextCorrection(db, room))) return;
  await db.prisma.room.updateMany({
    where: { id: roomId, latestSeq: reached, eventCursor: room.eventCursor },
    data: { unsearched: false },
  });
}

/** Indexes one organization's new lines, or everyone's, for about `ms`. Returns whether it finished. */
export async function catchUpIndex(
  { db, hub }: Uses<"db" | "hub">,
  ms: number,
  organizationId?: string,
): Promise<boolean> {
  const until = performance.now() + ms;
  do {
    const row = await db.prisma.room.findFirst({ where: { unsearched: true, organizationId } });
    if (!row) return true;
    await indexNextPage(db, { ...row, participants: [], tail: [] }).catch((error: unknown) => {
      if (!isRefusal(error, "room_deleted")) throw error;
    });
    await yieldToRequests(db);
  } while (performance.now() < until && !hub.closed);
  return false;
}

export function indexJob(services: Uses<"db" | "hub">): Job {
  return {
    name: "search index",
    everyMs: 60_000,
    run: async () => ((await catchUpIndex(services, 10_000)) ? Infinity : Date.now()),
  };
}
