import { Refusal } from "../platform/refusal";
import { visitorOf } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { listenerOf } from "../room/live/wake";
import type { Line } from "../room/log/line";
import { PART_BYTES, refuseIfAhead, REPLY_BYTES } from "../room/log/read-lines";
import type { RoomState } from "../room/room-state";
import { factsOf } from "../room/room-view";
import type { RoomFacts } from "../room/room.types";
import type { Context } from "../room/trpc";
import { findLines } from "./find-lines";
import { fitsAnyRepeat, linesAsShown, NewsGatherer, type News } from "./gather-news";
import { matcherOf, type Matcher } from "./line-filter";
import type { ReadLogInput } from "./news.inputs";
import { hasNewsBesideLog, readerOf, trackedSeatOf, type Reader } from "./reader";
import { waitForLines, wakes } from "./wait-for-lines";

export interface LogPage extends News {
  room: RoomFacts;
  /** With `inParts`, the page's further lines, if `lines` could not hold them all. */
  rest?: AsyncIterable<readonly Line[]>;
  /** Where the next page starts. Under a filter, that may lie past the last line. */
  nextSince: number;
  through: number;
  timedOut: boolean;
}

/** Each part is a separate read, so access is checked again, and a dropped reader's cursor passes no unsent line. */
async function* partsOf(
  context: Context,
  input: ReadLogInput,
  { since, through }: { since: number; through: number },
  onEnd: (through: number) => void,
): AsyncGenerator<readonly Line[]> {
  const part = { ...input, through, last: undefined, limit: null, maxBytes: PART_BYTES, inParts: false };
  while (since < through) {
    const { lines, nextSince } = await readLog(context, { ...part, since });
    yield lines;
    since = nextSince;
  }
  onEnd(through);
}

/** If there is nothing to send yet, waits for a line that passes the reader's filter and wakes it. */
async function waitIfIdle(
  context: Context,
  reader: Reader,
  { wait, wake, as, through }: ReadLogInput,
  matches: Matcher | null,
  signal: AbortSignal | undefined,
): Promise<{ reader: Reader; timedOut: boolean }> {
  const { services } = context;
  const { access, after } = reader;
  const listener = wake === "addressed" ? listenerOf(access, as) : null;
  const mayBeIdle = listener ?? matches ?? after === access.room.latestSeq;
  if (wait === 0 || through !== undefined || !mayBeIdle) return { reader, timedOut: false };
  async function isEnough(all: readonly Line[], room: RoomState): Promise<boolean> {
    const lines = matches ? (await linesAsShown(context, { ...access, room }, all)).filter(matches) : all;
    return listener ? wakes(services, room, listener, lines) : lines.length > 0;
  }
  return waitForLines(services, reader, { waiter: trackedSeatOf(reader), seconds: wait, signal, isEnough });
}

/** A page of the log with the reader's other news, for every door. */
export async function readLog(context: Context, input: ReadLogInput, signal?: AbortSignal): Promise<LogPage> {
  const { services } = context;
  const { presence } = services;
  const { since: after, limit, maxBytes, replyBytes, last } = input;
  const visitor = visitorOf(context, input);
  const start = readerOf(presence, visitor, await openRoom(services, visitor, "read"), after, input);
  refuseIfAhead(start.access.room, Math.max(after, input.through ?? 0));
  if (input.through !== undefined && after > input.through) {
    throw new Refusal("invalid_request", `\`through\` must be at least the cursor, ${after}.`, { field: "through" });
  }
  const matches = matcherOf(start.access, input);
  const { reader, timedOut } = await waitIfIdle(context, start, input, matches, signal);
  const { access } = reader;

  const through = input.through ?? access.room.latestSeq;
  const isFiltered = Boolean(matches ?? last);
  // A filtered page with a limit cannot be sent in parts, because nobody knows beforehand where it will end.
  const inParts = input.inParts && (!isFiltered || limit === null);
  const range = {
    after,
    through,
    limit: limit ?? Infinity,
    maxBytes: maxBytes ?? replyBytes ?? (inParts ? PART_BYTES : REPLY_BYTES),
  };
  const found = isFiltered ? await findLines(context, access, { ...range, matches, last }) : null;
  const page =
    found?.lines ?? (await linesAsShown(context, access, await services.recentPages.read(access.room, range)));

  const news = new NewsGatherer(context, signal, replyBytes);
  // A read up to a fixed line, such as an export's, is of the log alone.
  const beside = input.through === undefined && hasNewsBesideLog(reader) ? await news.besideLog(reader) : undefined;
  const lines = news.lines(page);
  const reached = (lines === page ? found?.reached : undefined) ?? lines.at(-1)?.seq ?? after;
  const nextSince = inParts ? Math.min(through, after + range.limit) : reached;

  const seat = trackedSeatOf(reader);
  // A filtered read passes over lines, so it moves no cursor.
  const moveCursor = (seq: number): void => {
    if (seat) presence.answered(seat, found ? 0 : seq);
  };
  const rest =
    reached < nextSince ? partsOf(context, input, { since: reached, through: nextSince }, moveCursor) : undefined;
  const isSureToArrive = seat && !rest && !signal?.aborted && fitsAnyRepeat(lines, maxBytes ?? replyBytes);
  moveCursor(isSureToArrive ? nextSince : after);
  return {
    room: factsOf(access),
    lines,
    rest,
    nextSince,
    through,
    timedOut,
    corner: beside?.corner,
    coordination: beside?.coordination,
  };
}
