import { Refusal } from "../../platform/refusal";
import { visitorOf } from "../access/access";
import { openRoom } from "../access/open-room";
import { linesShownTo } from "../access/watch-mask";
import { cornerStartOf, hasCornerNews, takeCornerNews } from "../corner-news";
import { waitForLines } from "../live/wait-for-lines";
import { listenerOf, wakes } from "../live/wake";
import { hasRecordNews, hearingOf, takeRecordNews, withCorrections } from "../record-news";
import type { Concern } from "../record-news.types";
import type { RoomState } from "../room-state";
import { factsOf } from "../room-view";
import type { RoomFacts } from "../room.types";
import type { Context } from "../trpc";
import { findLines } from "./find-lines";
import type { Line } from "./line";
import { matcherOf } from "./line-filter";
import type { ReadLogInput } from "./message.inputs";
import type { CornerLineView } from "./message.types";
import { PART_BYTES, refuseIfAhead, REPLY_BYTES } from "./read-lines";

export interface LogPage {
  room: RoomFacts;
  lines: readonly Line[];
  /** With `inParts`, the page's further lines, if `lines` could not hold them all. */
  rest?: AsyncIterable<readonly Line[]>;
  /** Where the next page starts. Under a filter, that may lie past the last line. */
  nextSince: number;
  through: number;
  timedOut: boolean;
  corner: CornerLineView[] | undefined;
  coordination: Concern[] | undefined;
}

/** Each part is a read of its own, so access is decided again, and a reader who is dropped keeps its cursor. */
async function* partsOf(
  context: Context,
  input: ReadLogInput,
  { since, through }: { since: number; through: number },
  onEnd: () => void,
): AsyncGenerator<readonly Line[]> {
  const part = { ...input, through, last: undefined, limit: null, maxBytes: PART_BYTES, inParts: false };
  while (since < through) {
    const { lines, nextSince } = await readLog(context, { ...part, since });
    yield lines;
    since = nextSince;
  }
  onEnd();
}

/** Under a size limit the door may cut the page further, unless it is far below that limit. */
function mayBeCut(lines: readonly Line[], maxBytes: number | undefined): boolean {
  return maxBytes !== undefined && Buffer.byteLength(JSON.stringify(lines)) > maxBytes / 2;
}

/** A page of the log, for every door. With nothing to give, it waits up to `wait` seconds for a line that wakes the reader. */
export async function readLog(context: Context, input: ReadLogInput, signal?: AbortSignal): Promise<LogPage> {
  const { services, origin } = context;
  const { since: after, limit, maxBytes, wait, last } = input;
  const visitor = visitorOf(context, input);
  let access = await openRoom(services, visitor, "read");
  refuseIfAhead(access.room, Math.max(after, input.through ?? 0));
  if (input.through !== undefined && after > input.through) {
    throw new Refusal("invalid_request", `\`through\` must be at least the cursor, ${after}.`, { field: "through" });
  }

  // A person who looks on must not move their agent's cursor.
  const reader = access.isPerson ? null : access.participant;
  const cornerAfter = cornerStartOf(services.presence, access, input.cornerSince);
  const hearing = input.through === undefined ? hearingOf(services.presence, access, input) : null;
  let timedOut = false;
  const listener = input.wake === "addressed" ? listenerOf(access, input.as) : null;
  const matches = matcherOf(access, input);
  if (wait > 0 && (listener || matches || after === access.room.latestSeq) && input.through === undefined) {
    const isEnough = (all: readonly Line[], room: RoomState): boolean | Promise<boolean> => {
      const wakesOn = (lines: readonly Line[]): boolean | Promise<boolean> =>
        listener ? wakes(services, room, listener, lines) : lines.length > 0;
      if (!matches) return wakesOn(all);
      return Promise.resolve(withCorrections(services, { ...access, room }, all)).then((corrected) =>
        wakesOn(linesShownTo(access, corrected, origin).filter(matches)),
      );
    };
    const waiting = { visitor, access, waiter: reader, after, cornerAfter, hearing, seconds: wait, signal, isEnough };
    ({ access, timedOut } = await waitForLines(services, waiting));
  }

  const through = input.through ?? access.room.latestSeq;
  const isFiltered = Boolean(matches ?? last);
  // Where a filtered page of some length will end cannot be told beforehand.
  const inParts = input.inParts && (!isFiltered || limit === null);
  const range = {
    after,
    through,
    limit: limit ?? Infinity,
    maxBytes: maxBytes ?? (inParts ? PART_BYTES : REPLY_BYTES),
  };
  const found = isFiltered ? await findLines(services, access, { ...range, origin, matches, last }) : null;
  const stored = found?.lines ?? (await services.recentPages.read(access.room, range));
  const lines = await withCorrections(services, access, stored);
  const reached = found?.reached ?? after + lines.length;
  const nextSince = inParts ? Math.min(through, after + range.limit) : reached;
  const handAll = (): void => {
    if (reader && !found) services.presence.answered(reader, nextSince);
  };
  const rest =
    reached < nextSince ? partsOf(context, input, { since: reached, through: nextSince }, handAll) : undefined;
  if (reader) {
    // Otherwise only the cursor that the reader sent is known to have arrived.
    const arrives =
      !signal?.aborted &&
      !(maxBytes && (hasCornerNews(access, cornerAfter) || hasRecordNews(access.room, hearing))) &&
      !mayBeCut(lines, maxBytes);
    services.presence.answered(reader, found ? 0 : arrives && !rest ? nextSince : after);
  }
  // A read up to a fixed point, such as an export's, has no place for the corner.
  const corner =
    input.through === undefined
      ? await takeCornerNews(services, access, cornerAfter, signal, input.cornerBytes)
      : undefined;
  return {
    room: factsOf(access),
    lines: linesShownTo(access, lines, origin),
    rest,
    nextSince,
    through,
    timedOut,
    corner,
    coordination: hasRecordNews(access.room, hearing)
      ? await takeRecordNews(context, access, hearing, signal)
      : undefined,
  };
}
