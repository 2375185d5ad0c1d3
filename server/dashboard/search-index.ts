import { setImmediate } from "node:timers/promises";
import type { Database } from "../platform/database/database";
import type { Job } from "../platform/jobs";
import { isRefusal } from "../platform/refusal";
import { readLines } from "../room/read-lines";
import type { RoomState } from "../room/room-state";
import type { Uses } from "../room/services";
import { wordsOf } from "./search-words";

// Posting only marks a room as `unsearched`, so that no post waits for the index. The index catches up here.

/** Small, because the embedded database does nothing else meanwhile. */
const PAGE = { limit: 100, maxBytes: 16 * 1024 };

async function store(db: Database, roomId: string, texts: { seq: number; text: string }[]): Promise<void> {
  const rows = JSON.stringify(texts.map(({ seq, text }) => ({ seq, words: wordsOf(text) })));
  // New words are merged into the index as they come, and not 4 MB of them at once. PostgreSQL does that as it inserts.
  const mergeAfter = db.shared ? "64kB" : "4MB";
  // The lock keeps the room from being erased meanwhile.
  await db.prisma.$executeRaw`
    INSERT INTO "SearchText" ("roomId", "organizationId", seq, words)
    SELECT room.id, room."organizationId", line.seq, array_to_tsvector(line.words)
    FROM json_to_recordset(${rows}::json) AS line(seq int, words text[]),
         (SELECT id, "organizationId" FROM "Room" WHERE id = ${roomId}::uuid FOR KEY SHARE) AS room,
         set_config('gin_pending_list_limit', ${mergeAfter}, true)
    ON CONFLICT DO NOTHING`;
  if (db.shared) return;
  // The embedded database merges in a step of its own, so that requests get a turn before it.
  await setImmediate();
  await db.executeSql(`SELECT gin_clean_pending_list('"SearchText_words_idx"')`);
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
  const texts = lines.map(({ seq, role, content }) => ({ seq, text: role === "system" ? "" : content }));
  await store(db, roomId, last ? texts : [{ seq: 0, text: `${name} ${topic ?? ""}` }, ...texts]);
  await db.prisma.room.updateMany({
    where: { id: roomId, latestSeq: after + lines.length },
    data: { unsearched: false },
  });
}

/** Indexes one organization's new lines, or everyone's, for about `ms`. Gives whether that was enough. */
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
    // The embedded database blocks the event loop, so requests get a turn between pages.
    await setImmediate();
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
