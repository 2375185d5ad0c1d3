import type { Refusal } from "../../platform/refusal";
import { linesShownTo } from "../access/watch-mask";
import { hasCornerNews, takeCornerNews } from "../corner-news";
import type { Line } from "../log/line";
import type { CornerLineView } from "../log/message.types";
import { threadMessageOf } from "../log/thread-message";
import { hasRecordNews, takeRecordNews, withCorrections } from "../record-news";
import type { Concern } from "../record-news.types";
import { factsOf } from "../room-view";
import type { RoomFacts } from "../room.types";
import type { Context } from "../trpc";
import type { InboxInput } from "./inbox.inputs";
import { asRefusal, hasNews, isOpen, openSeats, readerOf, type OpenSeat, type Seat } from "./open-seats";
import { canWake, waitAtSeats } from "./wait-at-seats";

/** Against a client's limits, this many seats count as one request. */
const SEATS_A_REQUEST = 10;
const DEFAULT_LINES = 100;
/** The rooms share this size. What does not fit comes with the next call. */
const REPLY_BYTES = 1024 * 1024;

interface News {
  room: RoomFacts;
  lines: readonly Line[];
  corner: CornerLineView[] | undefined;
  coordination: Concern[] | undefined;
  hasMore: boolean;
}

/** `seat` is the index in the request. */
export type InboxEntry = { seat: number; nextSince: number } & (News | { refusal: Refusal });

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** One reply's size, shared out so that a busy room cannot crowd out a quiet one. */
class Budget {
  private used = 0;

  constructor(private readonly bytes: number) {}

  /** People's words come first, and take half at most. */
  get forCorners(): number {
    return this.bytes / 2 - this.used;
  }

  shareAmong(rooms: number): number {
    return Math.floor((this.bytes - this.used) / rooms);
  }

  spend(value: object | undefined): void {
    if (value) this.used += bytesOf(value);
  }

  /** The lines within `share`. A first one may go past its share, and past the whole only if it comes alone. */
  take(lines: readonly Line[], share: number): readonly Line[] {
    const start = this.used;
    const firstOver = lines.findIndex((line, index) => {
      const used = this.used + bytesOf(threadMessageOf(line)) + 1;
      const fits = index === 0 ? used <= this.bytes || start === 0 : used <= start + share;
      if (fits) this.used = used;
      return !fits;
    });
    return firstOver === -1 ? lines : lines.slice(0, firstOver);
  }
}

async function gatherNews(
  context: Context,
  seats: OpenSeat[],
  { limit, maxBytes = REPLY_BYTES }: InboxInput,
  signal: AbortSignal | undefined,
): Promise<Map<Seat, News | Refusal>> {
  const { services, origin } = context;
  const budget = new Budget(maxBytes);
  const corners = new Map<OpenSeat, News["corner"]>();
  for (const seat of seats) {
    if (budget.forCorners <= 0) break;
    corners.set(seat, await takeCornerNews(services, seat.access, seat.cornerAfter, signal, budget.forCorners));
    budget.spend(corners.get(seat));
  }

  async function newsAt(seat: OpenSeat, share: number): Promise<News> {
    const { access, after, cornerAfter, hearing } = seat;
    const isTold = hasRecordNews(access.room, hearing) && budget.forCorners > 0;
    const coordination = isTold ? await takeRecordNews(context, access, hearing, signal) : undefined;
    budget.spend(coordination);
    const range = { after, limit: limit ?? DEFAULT_LINES, maxBytes: share };
    const page = share > 0 ? await services.recentPages.read(access.room, range) : [];
    const [lines, corner] = [
      budget.take(linesShownTo(access, await withCorrections(services, access, page), origin), share),
      corners.get(seat),
    ];
    const hasMore =
      after + lines.length < access.room.latestSeq ||
      hasCornerNews(access, corner?.at(-1)?.seq ?? cornerAfter) ||
      hasRecordNews(access.room, hearing && { ...hearing, after: coordination?.at(-1)?.cursor ?? hearing.after });
    return { room: factsOf(access), lines, corner, coordination, hasMore };
  }
  const news = new Map<Seat, News | Refusal>();
  for (const seat of seats) {
    news.set(seat, await newsAt(seat, budget.shareAmong(seats.length - news.size)).catch(asRefusal));
  }
  return news;
}

/** If this reply is lost, its repeat may have less room. The cursor that we remember must not pass what that would hold. */
function fitsAnyRepeat(lines: readonly Line[], { seats, maxBytes }: InboxInput): boolean {
  return maxBytes === undefined && bytesOf(lines) <= REPLY_BYTES / 2 / seats.length;
}

/** One wait over many rooms. It gives each room that has news or was refused, in the order asked. */
export async function readInbox(
  context: Context,
  input: InboxInput,
  signal?: AbortSignal,
): Promise<{ entries: InboxEntry[]; timedOut: boolean }> {
  const { services, client } = context;
  const releases: (() => void)[] = [];
  try {
    for (let counted = SEATS_A_REQUEST; counted < input.seats.length; counted += SEATS_A_REQUEST) {
      await services.limits.count("reads", client);
      releases.push(services.limits.holdRequest(client));
    }
    const opened = await openSeats(context, input);
    const { seats, timedOut } = await waitAtSeats(services, opened, input.wait ?? 0, signal);
    // With nothing left to wait for, the closed rooms are given too, so that the caller can tell why.
    const shown = seats.filter(isOpen).filter(seats.some(canWake) ? hasNews : () => true);
    const news = await gatherNews(context, signal?.aborted ? [] : shown, input, signal);

    const entries = seats.flatMap((seat, index): InboxEntry[] => {
      const found = isOpen(seat) ? news.get(seat) : seat;
      const [since, lines] = [input.seats[index]?.since ?? 0, found && "lines" in found ? found.lines : []];
      const nextSince = since + lines.length;
      const reader = isOpen(seat) && readerOf(seat);
      if (reader) services.presence.answered(reader, fitsAnyRepeat(lines, input) ? nextSince : since);
      return found ? [{ seat: index, nextSince, ...("lines" in found ? found : { refusal: found }) }] : [];
    });
    return { entries, timedOut };
  } finally {
    for (const release of releases) release();
  }
}
