import { LRUCache } from "lru-cache";
import type { Database } from "../../platform/database/database";
import type { RoomState } from "../room-state";
import type { Line } from "./line";
import { lastOf, linesInTail, readLines, type Range } from "./read-lines";

const CACHE_BYTES = 8 * 1024 * 1024;
/** Pages are kept only briefly, so that an erased room does not linger in memory. */
const KEPT_MS = 10_000;
const NOTED_PAGES = 1000;

/**
 * Lines never change, so a crowd that asks for the same page at about the same time shares a query. Most pages are read
 * only once, and keeping those would only make work for the garbage collector. So a page is kept from its second read.
 */
export class RecentPages {
  private readonly pages = new LRUCache<string, readonly Line[]>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (lines) => lines.reduce((bytes, line) => bytes + line.byteCount + 300, 1),
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });
  private readonly readOnce = new LRUCache<string, true>({ max: NOTED_PAGES, ttl: KEPT_MS });

  constructor(private readonly db: Database) {}

  async read(room: RoomState, range: Range): Promise<readonly Line[]> {
    const key = [room.id, range.after, lastOf(room, range), range.maxBytes].join();
    const known = linesInTail(room, range) ?? this.pages.get(key);
    if (known) return known;
    const lines = await readLines(this.db, room, range);
    if (this.readOnce.has(key)) this.pages.set(key, lines);
    else this.readOnce.set(key, true);
    return lines;
  }
}
