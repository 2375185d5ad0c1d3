import type { ReadReply } from "../server/doors/thread/thread.types";
import { nameKeyOf } from "../server/platform/names";
import { LIMITS } from "../server/room/limits";
import type { RoomStatus } from "../server/room/room.types";
import type { ThreadMessage } from "../server/room/thread-message";
import { callServer } from "./call-server";
import { EXIT } from "./failure";
import type { CommonOptions } from "./options";
import type { Place } from "./place";
import type { RoomAddress } from "./room-address";
import { formatMessage, print } from "./terminal";

export interface News {
  messages: ThreadMessage[];
  next_after: number;
  status: RoomStatus;
  timed_out?: boolean;
}

interface Following {
  after: number;
  token?: string;
  retry: number;
  /** For how long to wait for more once the end of the log is reached. */
  seconds?: number;
}

/** Pages of the log, until the room closes or time is up. Once it has been reached, the server may be away for any time. */
export async function* follow(
  room: RoomAddress,
  { seconds = 0, ...from }: Following,
): AsyncGenerator<News & { atEnd: boolean }> {
  const deadline = Date.now() + seconds * 1000;
  const left = (): number => Math.max(0, deadline - Date.now()) / 1000;
  let { after, retry } = from;
  for (let wait = 0; ; wait = Math.min(left(), LIMITS.waitSeconds)) {
    const url = `${room.url}?after=${after}&limit=100&wait=${wait.toFixed(3)}`;
    const { messages, status, has_more: hasMore } = await callServer<ReadReply>(url, { token: from.token, retry });
    after += messages.length;
    yield { messages, next_after: after, status, atEnd: !hasMore };
    if (!hasMore && (status === "closed" || left() === 0)) return;
    retry = Math.max(from.retry, left());
  }
}

interface Gathering extends Following {
  isWanted?: (message: ThreadMessage) => boolean;
  /** Whether a message ends the wait. Without it there is no wait. */
  endsWait?: (message: ThreadMessage) => boolean;
}

export async function gather(
  room: RoomAddress,
  { isWanted = () => true, endsWait, ...from }: Gathering,
): Promise<News> {
  const news: News = { messages: [], next_after: from.after, status: "open" };
  const isAnswered = (): boolean => !endsWait || news.messages.some(endsWait);
  for await (const { messages, atEnd, ...position } of follow(room, from)) {
    news.messages.push(...messages.filter(isWanted));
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
  const { cursor: after, token } = place.kept;
  const own = nameKeyOf(place.name);
  return gather(place.room, {
    after,
    token,
    retry: options.retry,
    seconds: endsWait && (options.timeout ?? Infinity),
    isWanted: ({ role, author }) => role !== "participant" || nameKeyOf(author) !== own,
    endsWait,
  });
}

export function blocksOf({ messages, status, timed_out: timedOut }: News): (string | false)[] {
  return [
    ...messages.map(formatMessage),
    status === "closed" && "The room is closed.",
    !!timedOut && "The wait timed out.",
  ];
}

/** Prints the news after a command's own result, and only then moves the cursor: a crash repeats, and never skips. */
export async function deliver(
  place: Place,
  options: CommonOptions,
  news: News,
  result: object = {},
  blocks: (string | false)[] = [],
): Promise<void> {
  await print(options, { ...result, ...news }, [...blocks, ...blocksOf(news)]);
  place.keep({ cursor: Math.max(place.kept.cursor, news.next_after), unconfirmed: undefined });
  if (news.timed_out) process.exitCode = EXIT.timedOut;
}
