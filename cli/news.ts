import type { Concern } from "../server/coordination/concern.types";
import type { Outcome, ReadReply, ThreadCorner } from "../server/doors/thread/thread.types";
import type { LineFilter } from "../server/news/news.inputs";
import { nameKeyOf } from "../server/platform/names";
import { LIMITS } from "../server/room/limits";
import type { ThreadMessage } from "../server/room/log/thread-message";
import type { RoomStatus } from "../server/room/room.types";
import { callServer } from "./call-server";
import { EXIT } from "./failure";
import type { CommonOptions } from "./options";
import { describeOutcome } from "./outcome";
import type { Kept, Place } from "./place";
import type { RoomAddress } from "./room-address";
import { escapeControls, formatConcern, formatCornerLine, formatMessage, print } from "./terminal";

/** A closed room's news has its outcome. */
export interface News extends Partial<Outcome> {
  messages: ThreadMessage[];
  /** What the seat's own person has written. */
  corner?: ThreadCorner;
  /** What concerns this name in the coordination record. */
  coordination?: Concern[];
  next_after: number;
  status: RoomStatus;
  timed_out?: boolean;
  notice?: string;
}

interface Following {
  after: number;
  cornerAfter?: number;
  recordAfter?: number;
  /** Who reads, where there is no token to say. */
  name?: string;
  token?: string;
  retry: number;
  filter?: LineFilter;
  /** For how long to wait for more once the end of the log is reached. */
  seconds?: number;
}

/** Yields pages of the log until the room closes or time is up. After one success, it retries for the whole wait. */
export async function* follow(
  room: RoomAddress,
  { seconds = 0, ...from }: Following,
): AsyncGenerator<News & { atEnd: boolean }> {
  const deadline = Date.now() + seconds * 1000;
  const left = (): number => Math.max(0, deadline - Date.now()) / 1000;
  let { after, cornerAfter = 0, recordAfter = 0, retry } = from;
  const named = from.name && !from.token ? `&as=${encodeURIComponent(from.name)}` : "";
  const given = Object.entries(from.filter ?? {}).filter(([, value]: [string, unknown]) => value !== undefined);
  const filter = given.map(([name, value]) => `&${name}=${encodeURIComponent(String(value))}`).join("");
  for (let wait = 0; ; wait = Math.min(left(), LIMITS.waitSeconds)) {
    const url = `${room.url}?after=${after}&corner_since=${cornerAfter}&coordination_since=${recordAfter}${named}&limit=100&wait=${wait.toFixed(3)}${filter}`;
    const page = await callServer<ReadReply>(url, { token: from.token, retry });
    const { messages, corner, status, has_more: hasMore, agreed_by, agreed_version, agreement, agreement_by } = page;
    after = page.next_after ?? after + messages.length;
    cornerAfter = corner?.at(-1)?.seq ?? cornerAfter;
    const { coordination } = page;
    recordAfter = coordination?.at(-1)?.cursor ?? recordAfter;
    const outcome = agreed_by && { agreed_by, agreed_version, agreement, agreement_by };
    yield {
      messages,
      corner,
      coordination,
      next_after: after,
      status,
      ...outcome,
      notice: page.notice,
      atEnd: !hasMore,
    };
    if (!hasMore && (status === "closed" || left() === 0)) return;
    retry = Math.max(from.retry, left());
  }
}

interface Gathering extends Following {
  isWanted?: (message: ThreadMessage) => boolean;
  /** Whether a message ends the wait. Without this there is no wait. A line from the seat's person always ends it. */
  endsWait?: (message: ThreadMessage) => boolean;
}

export async function gather(
  room: RoomAddress,
  { isWanted = () => true, endsWait, ...from }: Gathering,
): Promise<News> {
  const news: News = { messages: [], next_after: from.after, status: "open" };
  const isAnswered = (): boolean => !endsWait || !!(news.corner ?? news.coordination) || news.messages.some(endsWait);
  for await (const { messages, corner, coordination, atEnd, ...position } of follow(room, from)) {
    news.messages.push(...messages.filter(isWanted));
    if (corner?.length) news.corner = [...(news.corner ?? []), ...corner];
    if (coordination?.length) news.coordination = [...(news.coordination ?? []), ...coordination];
    Object.assign(news, position);
    if (atEnd && isAnswered()) break;
  }
  return endsWait ? { ...news, timed_out: news.status === "open" && !isAnswered() } : news;
}

/** What others have written since this name last read. */
export function gatherUnread(
  place: Place,
  options: CommonOptions & { timeout?: number },
  endsWait?: Gathering["endsWait"],
): Promise<News> {
  const { cursor: after, cornerCursor: cornerAfter, recordCursor: recordAfter, token } = place.kept;
  const own = nameKeyOf(place.name);
  return gather(place.room, {
    after,
    cornerAfter,
    recordAfter,
    name: place.name,
    token,
    retry: options.retry,
    seconds: endsWait && (options.timeout ?? Infinity),
    isWanted: ({ role, author }) => role !== "participant" || nameKeyOf(author) !== own,
    endsWait,
  });
}

export function blocksOf(news: News): (string | false)[] {
  const { messages, corner = [], coordination = [], status, timed_out: timedOut } = news;
  return [
    ...messages.map(formatMessage),
    ...corner.map(formatCornerLine),
    ...coordination.map(formatConcern),
    status === "closed" && "The room is closed.",
    status === "closed" && messages.length > 0 && describeOutcome(news),
    !!news.notice && escapeControls(news.notice),
    !!timedOut && "The wait timed out.",
  ];
}

export function markRead(place: Place, news: News, more?: Partial<Kept>): void {
  const { cursor, cornerCursor = 0, recordCursor = 0 } = place.kept;
  place.keep({
    cursor: Math.max(cursor, news.next_after),
    cornerCursor: Math.max(cornerCursor, news.corner?.at(-1)?.seq ?? 0),
    recordCursor: Math.max(recordCursor, news.coordination?.at(-1)?.cursor ?? 0),
    ended: undefined,
    ...more,
  });
}

export const isEmpty = ({ messages, corner, coordination }: News): boolean =>
  messages.length === 0 && !corner && !coordination;

/** Prints a command's result and the news, and only then moves the cursor, so that a crash never skips a line. */
export async function deliver(
  place: Place,
  options: CommonOptions,
  news: News,
  result: object = {},
  blocks: (string | false)[] = [],
): Promise<void> {
  await print(options, { ...news, ...result }, [...blocks, ...blocksOf(news)]);
  markRead(place, news, { unconfirmed: undefined });
  if (news.timed_out) process.exitCode = EXIT.timedOut;
}
