import { hasScope } from "../../accounts/organizations/permissions";
import { nameKeyOf } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { speakingVisitorOf, type Visitor } from "../access/access";
import { linesShownTo } from "../access/watch-mask";
import { cornerStartOf, hasCornerNews, takeCornerNews } from "../corner-news";
import { LIMITS } from "../limits";
import { waitForLines } from "../live/wait-for-lines";
import { listenerOf, wakes } from "../live/wake";
import { hasRecordNews, hearingAs, takeRecordNews, withCorrections } from "../record-news";
import type { Concern } from "../record-news.types";
import type { RoomState } from "../room-state";
import { factsOf } from "../room-view";
import type { RoomFacts } from "../room.types";
import type { Uses } from "../services";
import type { Context } from "../trpc";
import { withFilesAt } from "./attachments";
import type { Line } from "./line";
import type { PostInput } from "./message.inputs";
import type { CornerLineView } from "./message.types";
import { readLines, REPLY_BYTES } from "./read-lines";
import { noticeFor } from "./room-notice";
import { storeMessage, type Stored } from "./store-message";
import { threadMessageOf } from "./thread-message";

export interface Turn {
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
  corner: CornerLineView[] | undefined;
  coordination: Concern[] | undefined;
  /** Everything up to here is in this reply or was the caller's own. */
  nextSince: number;
  timedOut: boolean;
  messagesRemaining: number;
  notice: string | undefined;
}

/** Lines that are no answer. They ride along with one. */
const BYSTANDERS: readonly Line["event"][] = ["joined", "paused", "resumed"];

function store({ services, client }: Context, visitor: Visitor, input: PostInput): Promise<Stored> {
  if (!input.namePassword || visitor.tokenHash) return storeMessage(services, visitor, input);
  const targets = [...new Set([input.author, input.displayName].flatMap((name) => (name ? nameKeyOf(name) : [])))];
  return services.limits.guess({ client, scope: visitor.anyId, targets }, () => storeMessage(services, visitor, input));
}

type Since = number | "remembered" | null;

/** Where `missed` starts. Without the caller's word for it, a repeat is better than a loss. */
async function startOfMissed({ db, presence }: Uses<"db" | "presence">, stored: Stored, since: Since): Promise<number> {
  const { line, speaker, replayed, access } = stored;
  if (typeof since === "number") return Math.min(since, line.seq - 1);
  if (!since || !line.participantId) return line.seq - 1;
  if (speaker && !replayed) return Math.min(presence.of(speaker).cursor, line.seq - 1);
  // The first attempt moved the cursor, but its reply may never have arrived.
  const { line: lines } = db.prisma;
  const roomId = access.room.id;
  const first = await lines.findUnique({
    where: { roomId_seq: { roomId, seq: line.seq } },
    select: { cursorBefore: true },
  });
  if (typeof first?.cursorBefore === "number") return first.cursorBefore;
  // A line stored before cursors were kept with them: its speaker's line before is the best guess.
  const where = { roomId, seq: { lt: line.seq }, participantId: line.participantId, role: "participant" } as const;
  return (await lines.findFirst({ where, orderBy: { seq: "desc" }, select: { seq: true } }))?.seq ?? 0;
}

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value ?? null));

/** The first lines, for as long as those that are shown fit. One always does. */
function fitting(
  lines: readonly Line[],
  isShown: (line: Line) => boolean,
  maxBytes: number | undefined,
): readonly Line[] {
  if (maxBytes === undefined) return lines;
  let used = 0;
  const firstOver = lines
    .filter(isShown)
    .find((line, index) => (used += bytesOf(threadMessageOf(line)) + 1) > maxBytes && index > 0);
  return firstOver ? lines.slice(0, lines.indexOf(firstOver)) : lines;
}

/** Whoever waits is handed a cursor, which must not jump over anything. A token that only writes is handed none. */
function sinceOf({ account }: Context, { since, wait, catchUp }: PostInput): Since {
  const mayRead = !account || hasScope(account, "msg:read");
  if (mayRead) return since ?? (catchUp || typeof wait === "number" ? "remembered" : null);
  if (typeof since !== "number" && !wait) return null;
  throw new Refusal("missing_scope", "Waiting and `since` need the scope msg:read, which this token lacks.");
}

/** One turn of a conversation: stores the message, gathers what the speaker missed, and waits for an answer. */
export async function postMessage(context: Context, input: PostInput, signal?: AbortSignal): Promise<Turn> {
  const { services } = context;
  const since = sinceOf(context, input);
  const visitor = speakingVisitorOf(context, input);
  const stored = await store(context, visitor, input);
  const { line: posted, speaker } = stored;
  const byOthers = (line: Line): boolean =>
    posted.role === "owner" ? line.role !== "owner" : line.participantId !== posted.participantId;

  const after = await startOfMissed(services, stored, since);
  const range = { after, through: posted.seq - 1, limit: LIMITS.pageLines, maxBytes: REPLY_BYTES };
  const { maxBytes } = input;
  const before = fitting(await readLines(services.db, stored.access.room, range), byOthers, maxBytes);
  // With more missed than a reply holds, the cursor stops there, and the caller reads on instead of waiting.
  const caughtUp = after + before.length === posted.seq - 1;

  const listener = input.wake === "addressed" ? (speaker ?? listenerOf(stored.access, posted.author)) : null;
  const isEnough = (lines: readonly Line[], room: RoomState): boolean | Promise<boolean> =>
    listener
      ? wakes(services, room, listener, lines)
      : room.latestSeq - posted.seq >= LIMITS.pageLines ||
        lines.some((line) => byOthers(line) && !BYSTANDERS.includes(line.event));
  // A line to the speaker that crossed with its post must not lie unread for the whole wait.
  const crossed = listener ? before.filter(({ seq }) => seq !== posted.replyTo) : [];
  const isWoken = crossed.length > 0 && (await isEnough(crossed, stored.access.room));
  const cornerAfter = cornerStartOf(services.presence, stored.access, input.cornerSince);
  const hearing = speaker && since !== null && !stored.access.isPerson ? hearingAs(services.presence, speaker) : null;
  const waiting = {
    visitor,
    access: stored.access,
    waiter: speaker,
    after: posted.seq,
    cornerAfter,
    hearing,
    signal,
    isEnough,
  };
  const {
    access,
    lines: heard,
    timedOut,
  } = input.wait && caughtUp && !isWoken
    ? await waitForLines(services, { seconds: input.wait, ...waiting })
    : { access: stored.access, lines: [], timedOut: false };

  // A retry must give all that the lost reply did, since the remembered cursor has passed that. The corner can come next.
  const needsAllRoom = stored.replayed && maxBytes !== undefined && before.length + heard.length > 1;
  const corner =
    !needsAllRoom && hasCornerNews(access, cornerAfter)
      ? await takeCornerNews(services, access, cornerAfter, signal, input.cornerBytes)
      : undefined;
  const coordination = hasRecordNews(access.room, hearing)
    ? await takeRecordNews(context, access, hearing, signal)
    : undefined;
  const handed = fitting(
    caughtUp ? [...before, posted, ...heard] : before,
    byOthers,
    maxBytes && maxBytes - bytesOf(corner),
  );
  const nextSince = after + handed.length;
  const shown = linesShownTo(access, await withCorrections(services, access, handed), context.origin);
  const handedAll = since !== null && !signal?.aborted;
  if (speaker) services.presence.answered(speaker, handedAll ? nextSince : 0);
  return {
    room: factsOf(access),
    posted: withFilesAt(context.origin, posted),
    replayed: stored.replayed,
    namePassword: stored.generatedPassword,
    missed: shown.filter((line) => line.seq < posted.seq && byOthers(line)),
    hasCursor: since !== null,
    replies: shown.filter((line) => line.seq > posted.seq && byOthers(line)),
    corner,
    coordination,
    nextSince,
    timedOut,
    messagesRemaining: access.room.maxMessages - access.room.messageCount,
    notice: noticeFor(access.room),
  };
}
