import { setImmediate } from "node:timers/promises";
import type { Database } from "../platform/database/database";
import type { Access } from "../room/access/access";
import type { Line } from "../room/log/line";
import { PART_BYTES, readLines } from "../room/log/read-lines";
import type { RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { linesAsShown } from "./gather-news";
import type { Matcher } from "./line-filter";

const SCAN_LINES = 250;

interface Span {
  after: number;
  through: number;
}

/** Reads a span of the log in small pages. */
export async function* pagesOf(db: Database, room: RoomState, span: Span): AsyncGenerator<readonly Line[]> {
  const { through } = span;
  for (let { after } = span; after < through;) {
    // The embedded database blocks the event loop, so other rooms get a turn between pages.
    if (after > span.after) await setImmediate();
    const page = await readLines(db, room, { after, through, limit: SCAN_LINES, maxBytes: PART_BYTES });
    after += page.length;
    yield page;
  }
}

interface Search extends Span {
  matches: Matcher | null;
  /** Only so many of the newest matches count. */
  last: number | null | undefined;
  limit: number;
  /** The lines end with the one that reaches this size. */
  maxBytes: number;
}

/** A line is matched as the reader is shown it, so a search finds its corrections and never a hidden id. */
async function* matchesIn(context: Context, access: Access, { matches, ...span }: Search): AsyncGenerator<Line> {
  for await (const page of pagesOf(context.services.db, access.room, span)) {
    const shown = await linesAsShown(context, access, page);
    yield* matches ? shown.filter(matches) : shown;
  }
}

/** Searches backwards for the sequence after which the `last` newest matches lie. */
async function startOfLast(context: Context, access: Access, search: Search, last: number): Promise<number> {
  if (!search.matches) return Math.max(search.after, search.through - last);
  let found: number[] = [];
  for (let { through } = search; through > search.after && found.length < last; through -= SCAN_LINES) {
    const window = { ...search, through, after: Math.max(search.after, through - SCAN_LINES) };
    const earlier: number[] = [];
    for await (const { seq } of matchesIn(context, access, window)) earlier.push(seq);
    found = [...earlier, ...found].slice(-last);
    await setImmediate();
  }
  return found[0] ? found[0] - 1 : search.through;
}

/** Returns the first matching lines, and the sequence up to which the log has been searched. */
export async function findLines(
  context: Context,
  access: Access,
  search: Search,
): Promise<{ lines: Line[]; reached: number }> {
  const after = search.last ? await startOfLast(context, access, search, search.last) : search.after;
  const lines: Line[] = [];
  let bytes = 0;
  for await (const line of matchesIn(context, access, { ...search, after })) {
    if (lines.length >= search.limit || bytes >= search.maxBytes) return { lines, reached: lines.at(-1)?.seq ?? after };
    lines.push(line);
    bytes += line.byteCount;
  }
  return { lines, reached: search.through };
}
