import { hasScope } from "../accounts/organizations/permissions";
import { nameKeyOf } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { speakingVisitorOf, type Visitor } from "./access";
import { noticeFor } from "./circling";
import { cornerStartOf, hasCornerNews, takeCornerNews } from "./corner-news";
import { LIMITS } from "./limits";
import type { Line } from "./line";
import type { PostInput } from "./message.inputs";
import type { CornerLineView } from "./message.types";
import { readLines } from "./read-lines";
import { factsOf } from "./room-view";
import type { RoomFacts } from "./room.types";
import type { Uses } from "./services";
import { storeMessage, type Stored } from "./store-message";
import type { Context } from "./trpc";
import { waitForLines } from "./wait-for-lines";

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
  if (!since || !speaker) return line.seq - 1;
  const remembered = Math.min(presence.of(speaker).cursor, line.seq - 1);
  if (!replayed) return remembered;
  // The first attempt moved the cursor, but its reply may never have arrived.
  const previous = await db.prisma.line.findFirst({
    where: { roomId: access.room.id, seq: { lt: line.seq }, participantId: speaker.id, role: "participant" },
    orderBy: { seq: "desc" },
    select: { seq: true },
  });
  return Math.min(remembered, previous?.seq ?? 0);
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
  const range = { after, through: posted.seq - 1, limit: LIMITS.pageLines };
  const before = await readLines(services.db, stored.access.room, range);
  // With more than a page missed, the cursor stops there, and the caller reads on instead of waiting.
  const caughtUp = after + before.length === posted.seq - 1;

  const isEnough = (lines: readonly Line[]): boolean =>
    lines.length >= LIMITS.pageLines || lines.some((line) => byOthers(line) && !BYSTANDERS.includes(line.event));
  const cornerAfter = cornerStartOf(services.presence, stored.access, input.cornerSince);
  const waiting = { visitor, access: stored.access, waiter: speaker, after: posted.seq, cornerAfter, signal, isEnough };
  const { access, lines, timedOut } =
    input.wait && caughtUp
      ? await waitForLines(services, { seconds: input.wait, ...waiting })
      : { access: stored.access, lines: [], timedOut: false };

  const nextSince = caughtUp ? posted.seq + lines.length : after + before.length;
  const handedAll = since !== null && !signal?.aborted;
  if (speaker) services.presence.answered(speaker, handedAll ? nextSince : 0);
  return {
    room: factsOf(access),
    posted,
    replayed: stored.replayed,
    namePassword: stored.generatedPassword,
    missed: before.filter(byOthers),
    hasCursor: since !== null,
    replies: lines.filter(byOthers),
    corner: hasCornerNews(access, cornerAfter)
      ? await takeCornerNews(services, access, cornerAfter, signal, input.cornerBytes)
      : undefined,
    nextSince,
    timedOut,
    messagesRemaining: access.room.maxMessages - access.room.messageCount,
    notice: noticeFor(access.room),
  };
}
