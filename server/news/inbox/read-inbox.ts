import type { Refusal } from "../../platform/refusal";
import { REPLY_BYTES } from "../../room/log/read-lines";
import { factsOf } from "../../room/room-view";
import type { RoomFacts } from "../../room/room.types";
import type { Context } from "../../room/trpc";
import { fitsAnyRepeat, linesAsShown, NewsGatherer, type News } from "../gather-news";
import { trackedSeatOf } from "../reader";
import type { InboxInput } from "./inbox.inputs";
import { asRefusal, hasNews, isOpen, openSeats, type OpenSeat, type Seat } from "./open-seats";
import { canWake, waitAtSeats } from "./wait-at-seats";

/** For a client's rate limits, this many seats count as one request. */
const SEATS_A_REQUEST = 10;
const DEFAULT_LINES = 100;

interface RoomNews extends News {
  room: RoomFacts;
  hasMore: boolean;
}

/** `seat` is the index in the request. */
export type InboxEntry = { seat: number; nextSince: number } & (RoomNews | { refusal: Refusal });

/** Every corner comes before any line. Each room then gets an equal share, so that a busy one cannot crowd out a quiet one. */
async function gatherNews(
  context: Context,
  seats: OpenSeat[],
  { limit, replyBytes = REPLY_BYTES }: InboxInput,
  signal: AbortSignal | undefined,
): Promise<Map<Seat, RoomNews | Refusal>> {
  const gatherer = new NewsGatherer(context, signal, replyBytes);
  const corners = new Map<OpenSeat, News["corner"]>();
  for (const seat of seats) corners.set(seat, await gatherer.corner(seat));

  async function newsAt(seat: OpenSeat, share: number): Promise<RoomNews> {
    const { access, after, cornerAfter, record } = seat;
    const [corner, coordination] = [corners.get(seat), await gatherer.record(seat)];
    const range = { after, limit: limit ?? DEFAULT_LINES, maxBytes: share };
    const page = share > 0 ? await context.services.recentPages.read(access.room, range) : [];
    const lines = gatherer.linesInShare(await linesAsShown(context, access, page), share);
    const hasMore = hasNews({
      ...seat,
      after: after + lines.length,
      cornerAfter: corner?.at(-1)?.seq ?? cornerAfter,
      record: record && { ...record, after: coordination?.at(-1)?.cursor ?? record.after },
    });
    return { room: factsOf(access), lines, corner, coordination, hasMore };
  }
  const news = new Map<Seat, RoomNews | Refusal>();
  for (const seat of seats) {
    const share = Math.floor(gatherer.bytesLeft / (seats.length - news.size));
    news.set(seat, await newsAt(seat, share).catch(asRefusal));
  }
  return news;
}

/** Waits in many rooms at once. Returns each room that has news or was refused, in the order asked. */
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
      const tracked = isOpen(seat) && trackedSeatOf(seat);
      const share = (input.replyBytes ?? REPLY_BYTES) / seats.length;
      if (tracked) services.presence.answered(tracked, fitsAnyRepeat(lines, share) ? nextSince : since);
      return found ? [{ seat: index, nextSince, ...("lines" in found ? found : { refusal: found }) }] : [];
    });
    return { entries, timedOut };
  } finally {
    for (const release of releases) release();
  }
}
