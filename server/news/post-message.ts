import { hasScope } from "../accounts/organizations/permissions";
import { cornerStartOf } from "../agents/corner-news";
import { attachFiles } from "../files/attach-files";
import { nameKeyOf } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { speakingVisitorOf, type Visitor } from "../room/access/access";
import { LIMITS } from "../room/limits";
import { listenerOf } from "../room/live/wake";
import { withFilesAt } from "../room/log/attachments";
import type { Line } from "../room/log/line";
import { readLines, REPLY_BYTES } from "../room/log/read-lines";
import { noticeFor } from "../room/log/room-notice";
import { storeMessage, type Stored } from "../room/log/store-message";
import { Presence } from "../room/participants/presence";
import type { RoomState } from "../room/room-state";
import { factsOf } from "../room/room-view";
import type { RoomFacts } from "../room/room.types";
import type { Context } from "../room/trpc";
import { linesAsShown, NewsGatherer, type News } from "./gather-news";
import type { PostInput } from "./news.inputs";
import { hasNewsBesideLog, ownRecordPosition, type Reader } from "./reader";
import { waitForLines, wakes } from "./wait-for-lines";

export interface Turn extends Omit<News, "lines"> {
  room: RoomFacts;
  posted: Line;
  replayed: boolean;
  /** Generated for a name's first post, and never shown again. */
  namePassword: string | undefined;
  /** Others' lines between the caller's cursor and its own message. */
  missed: Line[];
  /** Whether the caller is to be shown `missed` and `nextSince`. */
  hasCursor: boolean;
  replies: Line[];
  /** Everything up to here is in this reply or was the caller's own. */
  nextSince: number;
  timedOut: boolean;
  messagesRemaining: number;
  notice: string | undefined;
}

/** System lines that do not end a wait for an answer. They are sent with the answer when it comes. */
const NO_ANSWERS: readonly Line["event"][] = ["joined", "paused", "resumed"];

/** A name's password can be guessed, so its attempts are limited. */
function store({ services, client }: Context, visitor: Visitor, input: PostInput): Promise<Stored> {
  const attempt = (): Promise<Stored> =>
    storeMessage(services, visitor, input, (tx, roomId) => attachFiles(services.config, tx, roomId, input.files ?? []));
  if (!input.namePassword || visitor.tokenHash) return attempt();
  const targets = [...new Set([input.author, input.displayName].flatMap((name) => (name ? nameKeyOf(name) : [])))];
  return services.limits.guess({ client, scope: visitor.anyId, targets }, attempt);
}

type Since = number | "remembered" | null;

/** Where `missed` starts. If the caller does not say, repeating a line is better than losing one. */
function startOfMissed(presence: Presence, { line, speaker, cursorBefore }: Stored, since: Since): number {
  if (typeof since === "number") return Math.min(since, line.seq - 1);
  if (!since || !line.participantId) return line.seq - 1;
  return Math.min(cursorBefore ?? (speaker ? presence.of(speaker).cursor : 0), line.seq - 1);
}

/** A caller who waits gets a cursor, so it must also be sent what it missed. A token that may only write gets neither. */
function sinceOf({ account }: Context, { since, wait, catchUp }: PostInput): Since {
  const mayRead = !account || hasScope(account, "msg:read");
  if (mayRead) return since ?? (catchUp || typeof wait === "number" ? "remembered" : null);
  if (typeof since !== "number" && !wait) return null;
  throw new Refusal("missing_scope", "Waiting and `since` need the scope msg:read, which this token lacks.");
}

/** One turn of a conversation: stores the message, gathers what the speaker missed, and waits for an answer. */
export async function postMessage(context: Context, input: PostInput, signal?: AbortSignal): Promise<Turn> {
  const { services } = context;
  const { presence } = services;
  const { replyBytes } = input;
  const since = sinceOf(context, input);
  const visitor = speakingVisitorOf(context, input);
  const stored = await store(context, visitor, input);
  const { line: posted, speaker } = stored;
  const byOthers = (line: Line): boolean =>
    posted.role === "owner" ? line.role !== "owner" : line.participantId !== posted.participantId;

  const after = startOfMissed(presence, stored, since);
  const range = { after, through: posted.seq - 1, limit: LIMITS.pageLines, maxBytes: REPLY_BYTES };
  const unread = await readLines(services.db, stored.access.room, range);
  const before = new NewsGatherer(context, signal, replyBytes).lines(unread, byOthers);
  // If more was missed than a reply holds, the cursor stops there, and the caller reads on instead of waiting.
  const caughtUp = after + before.length === posted.seq - 1;

  const listener = input.wake === "addressed" ? (speaker ?? listenerOf(stored.access, posted.author)) : null;
  const isEnough = (lines: readonly Line[], room: RoomState): boolean | Promise<boolean> =>
    listener
      ? wakes(services, room, listener, lines)
      : room.latestSeq - posted.seq >= LIMITS.pageLines ||
        lines.some((line) => byOthers(line) && !NO_ANSWERS.includes(line.event));
  // A line to the speaker that crossed with its post must not lie unread for the whole wait.
  const crossed = listener ? before.filter(({ seq }) => seq !== posted.replyTo) : [];
  const isWoken = crossed.length > 0 && (await isEnough(crossed, stored.access.room));
  const start: Reader = {
    visitor,
    access: stored.access,
    after: posted.seq,
    cornerAfter: cornerStartOf(presence, stored.access, input.cornerSince),
    record: speaker && since !== null && !stored.access.isPerson ? ownRecordPosition(presence, speaker) : null,
  };
  const {
    reader,
    lines: heard,
    timedOut,
  } = input.wait && caughtUp && !isWoken
    ? await waitForLines(services, start, { waiter: speaker, seconds: input.wait, signal, isEnough })
    : { reader: start, lines: [], timedOut: false };
  const { access } = reader;

  const news = new NewsGatherer(context, signal, replyBytes);
  // A retry must repeat all the lines of the lost reply, since the kept cursor has passed them. Other news can come next.
  const needsWholeBudget = stored.replayed && replyBytes !== undefined && before.length + heard.length > 1;
  const beside = !needsWholeBudget && hasNewsBesideLog(reader) ? await news.besideLog(reader) : undefined;
  const sent = news.lines(
    await linesAsShown(context, access, caughtUp ? [...before, posted, ...heard] : before),
    byOthers,
  );
  const nextSince = after + sent.length;
  if (speaker) presence.answered(speaker, since !== null && !signal?.aborted ? nextSince : 0);
  return {
    room: factsOf(access),
    posted: withFilesAt(context.origin, posted),
    replayed: stored.replayed,
    namePassword: stored.generatedPassword,
    missed: sent.filter((line) => line.seq < posted.seq && byOthers(line)),
    hasCursor: since !== null,
    replies: sent.filter((line) => line.seq > posted.seq && byOthers(line)),
    corner: beside?.corner,
    coordination: beside?.coordination,
    nextSince,
    timedOut,
    messagesRemaining: access.room.maxMessages - access.room.messageCount,
    notice: noticeFor(access.room),
  };
}
