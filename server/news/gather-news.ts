import { takeCornerNews } from "../agents/corner-news";
import type { CornerLineView } from "../agents/corner.types";
import type { Concern } from "../coordination/concern.types";
import { concernsOf } from "../coordination/concerns";
import { correctLines } from "../coordination/corrected-lines";
import { jsonBytes } from "../platform/page-budget";
import type { Access } from "../room/access/access";
import { linesShownTo, shownTo } from "../room/access/watch-mask";
import type { Line } from "../room/log/line";
import { threadMessageOf } from "../room/log/thread-message";
import { seatWithId } from "../room/room-state";
import type { Context } from "../room/trpc";
import { hasRecordNews, type Reader } from "./reader";

/** What a reply tells its reader of one room. */
export interface News {
  lines: readonly Line[];
  corner: CornerLineView[] | undefined;
  coordination: Concern[] | undefined;
}

/** Stored lines as a reader is shown them: with their corrections and whole URLs, and for a watcher without the room's id. */
export async function linesAsShown(
  { services, origin }: Context,
  access: Access,
  stored: readonly Line[],
): Promise<readonly Line[]> {
  return linesShownTo(access, await correctLines(services.db, access, stored), origin);
}

/**
 * Gathers the news for one reply, within one budget of bytes for every door. A person's words come first, and then the
 * record. Together they take about half of the budget at most, and lines get the rest. What does not fit comes with
 * the next call.
 */
export class NewsGatherer {
  private used = 0;

  /** What is gathered counts as delivered, unless the caller has hung up, as `signal` tells. */
  constructor(
    private readonly context: Context,
    private readonly signal: AbortSignal | undefined,
    private readonly budget = Infinity,
  ) {}

  get bytesLeft(): number {
    return this.budget - this.used;
  }

  async corner({ access, cornerAfter }: Reader): Promise<News["corner"]> {
    const maxBytes = this.budget / 2 - this.used;
    if (maxBytes <= 0) return undefined;
    return this.spend(await takeCornerNews(this.context.services, access, cornerAfter, this.signal, maxBytes));
  }

  async record(reader: Reader): Promise<News["coordination"]> {
    const { access, record } = reader;
    if (!record || !hasRecordNews(reader) || this.used >= this.budget / 2) return undefined;
    const { services, origin } = this.context;
    const seat = seatWithId(access.room, record.seatId);
    const concerns = await concernsOf(services.db, access, origin, seat, record);
    if (record.isOwn && !this.signal?.aborted)
      services.presence.sentRecord(seat, concerns.at(-1)?.cursor ?? seat.concernSeq);
    return this.spend(shownTo(access, concerns));
  }

  async besideLog(reader: Reader): Promise<Omit<News, "lines">> {
    return { corner: await this.corner(reader), coordination: await this.record(reader) };
  }

  /** Returns the first lines that fit, and always at least one. Lines for which `isSent` is false cost nothing. */
  lines(lines: readonly Line[], isSent?: (line: Line) => boolean, maxBytes = this.bytesLeft): readonly Line[] {
    if (maxBytes === Infinity) return lines;
    const start = this.used;
    const firstOver = lines.findIndex((line) => {
      const bytes = isSent?.(line) === false ? 0 : bytesOfLine(line);
      const isOver = bytes > 0 && this.used > start && this.used - start + bytes + "[".length > maxBytes;
      if (!isOver) this.used += bytes;
      return isOver;
    });
    return firstOver === -1 ? lines : lines.slice(0, firstOver);
  }

  /** `lines` for one of several rooms. The first line may exceed the share, and the whole budget only if sent alone. */
  linesInShare(lines: readonly Line[], share: number): readonly Line[] {
    const [first] = lines;
    return first && this.used > 0 && bytesOfLine(first) > this.bytesLeft ? [] : this.lines(lines, undefined, share);
  }

  private spend<Value>(value: Value): Value {
    if (value) this.used += jsonBytes(value);
    return value;
  }
}

/** A line's size in a list, in the longest form that any door gives it. */
const bytesOfLine = (line: Line): number => jsonBytes(threadMessageOf(line)) + ",".length;

/**
 * Whether the cursor that the server keeps may pass these lines. If the reply is lost, its repeat may have only half
 * of the budget for lines, and the cursor must not lie beyond what that repeat holds.
 */
export function fitsAnyRepeat(lines: readonly Line[], budget: number | undefined): boolean {
  return budget === undefined || jsonBytes(lines) <= budget / 2;
}
