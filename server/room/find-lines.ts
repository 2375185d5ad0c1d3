import { setImmediate } from "node:timers/promises";
import type { Database } from "../platform/database/database";
import type { Access } from "./access";
import type { Line } from "./line";
import type { Matcher } from "./line-filter";
import { readLines } from "./read-lines";
import type { RoomState } from "./room-state";
import { linesShownTo } from "./watch-mask";

const SCAN_LINES = 250;

interface Span {
  after: number;
  through: number;
}

/** A span of the log, a page at a time from either end. Each page is in the log's order. */
export async function* pagesOf(
  db: Database,
  room: RoomState,
  { after, through }: Span,
  from: "start" | "end" = "start",
): AsyncGenerator<readonly Line[]> {
  for (let done = 0; done < through - after; done += SCAN_LINES) {
    // The embedded database blocks the event loop, so other rooms get a turn between pages.
    if (done > 0) await setImmediate();
    const limit = Math.min(SCAN_LINES, through - after - done);
    yield await readLines(db, room, { after: from === "start" ? after + done : through - done - limit, limit });
  }
}

interface Search extends Span {
  origin: string;
  matches: Matcher | null;
  /** Only so many of the newest matches count. */
  last: number | null | undefined;
  limit: number;
}

/** The first `limit` lines that match as the reader is shown them, and the sequence up to which no other does. */
export async function findLines(
  db: Database,
  access: Access,
  { origin, matches, last, limit, ...span }: Search,
): Promise<{ lines: Line[]; reached: number }> {
  const { through } = span;
  const after = last && !matches ? Math.max(span.after, through - last) : span.after;
  let found: Line[] = [];
  for await (const page of pagesOf(db, access.room, { after, through }, last ? "end" : "start")) {
    const shown = linesShownTo(access, page, origin);
    const matching = matches ? page.filter((line, at) => matches(shown[at] ?? line)) : page;
    found = last ? [...matching, ...found].slice(-last) : [...found, ...matching];
    if (last ? found.length === last : found.length > limit) break;
  }
  const lines = found.slice(0, limit);
  return { lines, reached: found.length > limit ? (lines.at(-1)?.seq ?? after) : through };
}
