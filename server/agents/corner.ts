import { randomUUID } from "node:crypto";
import type { Database, Transaction } from "../platform/database/database";
import { Prisma, type CornerLine } from "../platform/database/generated/client";
import { PAGE_BYTES } from "../platform/page-budget";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import { commentLineData } from "../room/log/comment-events";
import { seatWithId, type Participant, type RoomState } from "../room/room-state";
import type { CornerLineView } from "./corner.types";
import { AGENT_LIMITS } from "./limits";

/** An internal event, not for webhooks: a seat's person has been asked a question and should be notified. */
export const ASKED = "seat.asked";

export type NewCornerLine = Pick<CornerLine, "role" | "text"> &
  Partial<Pick<CornerLine, "asks" | "options" | "version" | "reason">>;

/** Returns the room's unanswered questions, oldest first. */
export function openQuestionsIn(db: Transaction, roomId: string): Promise<CornerLine[]> {
  return db.cornerLine.findMany({ where: { roomId, asks: { not: null } }, orderBy: { createdAt: "asc" } });
}

/** Most rooms have no line in any corner, and then need no query about questions. */
export const hasCornerLines = ({ participants }: RoomState): boolean => participants.some(({ cornerSeq }) => cornerSeq);

/** Returns how many it closed. */
export async function closeQuestions({ tx, draft }: Edit, where: Prisma.CornerLineWhereInput): Promise<number> {
  if (!hasCornerLines(draft.room)) return 0;
  const { count } = await tx.cornerLine.updateMany({
    where: { roomId: draft.room.id, asks: { not: null }, AND: where },
    data: { asks: null },
  });
  return count;
}

/** A seat may have a request for approval and one other question open. A new one replaces only its own kind. */
export async function writeInCorner(edit: Edit, seatId: string, line: NewCornerLine): Promise<CornerLine> {
  const { tx, draft } = edit;
  const seat = seatWithId(draft.room, seatId);
  const seq = seat.cornerSeq + 1;
  draft.updateParticipant(seat, { cornerSeq: seq, personSeq: line.role === "person" ? seq : seat.personSeq });
  if (line.asks) {
    await closeQuestions(edit, { seatId, asks: line.asks === "approval" ? line.asks : { not: "approval" } });
    draft.emit(ASKED, { seatId });
  }
  if (line.role !== "system") draft.otherBytes += Buffer.byteLength(line.text);
  const place = { seatId, seq, roomId: draft.room.id, id: randomUUID(), createdAt: draft.nextTime() };
  return tx.cornerLine.create({ data: { options: [], ...line, ...place } });
}

export function cornerLineViewOf({ seq, role, text, options, createdAt }: CornerLine): CornerLineView {
  return {
    seq,
    from: role,
    content: text,
    options: options.length > 0 ? options : undefined,
    createdAt: createdAt.toISOString(),
  };
}

/** Up to this many lines are read without first measuring their size. */
const FEW_LINES = 4;

/** Returns the `seq` of the last line of the page that starts after `after`. */
async function endOfPage(
  db: Transaction,
  seat: Participant,
  after: number,
  role?: CornerLine["role"],
): Promise<number> {
  if (seat.cornerSeq - after <= FEW_LINES) return seat.cornerSeq;
  const [full] = await db.$queryRaw<{ seq: number }[]>`
    SELECT seq FROM (
      SELECT seq, sum(octet_length(text)) OVER (ORDER BY seq) AS bytes FROM "CornerLine"
      WHERE "seatId" = ${seat.id}::uuid AND seq > ${after} AND role::text = coalesce(${role ?? null}, role::text)
    ) AS line WHERE bytes >= ${PAGE_BYTES} LIMIT 1`;
  return Math.min(seat.cornerSeq, full?.seq ?? Infinity);
}

/** Returns one page of a corner's lines, oldest first, going no further than `seat.cornerSeq`. */
export async function cornerAfter(
  { prisma }: Database,
  seat: Participant,
  after: number,
  role?: CornerLine["role"],
): Promise<CornerLineView[]> {
  if (after >= seat.cornerSeq) return [];
  const where = { seatId: seat.id, role, seq: { gt: after, lte: await endOfPage(prisma, seat, after, role) } };
  return (await prisma.cornerLine.findMany({ where, orderBy: { seq: "asc" } })).map(cornerLineViewOf);
}

export async function isCornerFull(tx: Transaction, seatId: string, role: CornerLine["role"]): Promise<boolean> {
  return (await tx.cornerLine.count({ where: { seatId, role } })) >= AGENT_LIMITS.cornerMessages;
}

export async function refuseIfCornerFull(tx: Transaction, seatId: string, role: CornerLine["role"]): Promise<void> {
  if (!(await isCornerFull(tx, seatId, role))) return;
  throw new Refusal("room_quota", `A corner takes ${AGENT_LIMITS.cornerMessages} messages from each of its two.`);
}

export interface SeenLine extends Pick<CornerLine, "id" | "role" | "text" | "createdAt"> {
  channel: "talks" | "corner";
  seatId: string | null;
  /** Null in a corner. */
  author?: string | null;
  to?: string[] | null;
}

interface SeenRange {
  after?: Date;
  limit: number;
  from: "start" | "end";
  withComments?: boolean;
}

/**
 * Returns what a seat may read: the room's log and its own corner, with options listed under an agent's question. A
 * single statement reads both, so that no commit is half seen and a reader's cursor cannot skip a line.
 */
export function linesSeenBy(
  db: Transaction,
  { roomId, seatId }: { roomId: string; seatId: string | null },
  { after = new Date(0), limit, from, withComments = true }: SeenRange,
): Promise<SeenLine[]> {
  const order = Prisma.raw(from === "start" ? "ASC" : "DESC");
  return db.$queryRaw`
    SELECT * FROM (
      SELECT id, seq, 'talks' AS channel, CASE role WHEN 'system' THEN 'system' ELSE 'agent' END AS role,
             "participantId" AS "seatId", author, "to", content AS text, "createdAt"
      FROM "Line" WHERE "roomId" = ${roomId}::uuid AND "createdAt" > ${after}
        AND (${withComments} OR event IS NULL OR event::text <> ALL(${Object.keys(commentLineData)}::text[]))
      UNION ALL
      SELECT id, seq, 'corner', role::text, "seatId", NULL, NULL,
             CASE WHEN role = 'agent' AND cardinality(options) > 0
                  THEN text || E'\\n\\n- ' || array_to_string(options, E'\\n- ') ELSE text END, "createdAt"
      FROM "CornerLine" WHERE "seatId" = ${seatId}::uuid AND "createdAt" > ${after}
      ORDER BY "createdAt" ${order}, seq ${order} LIMIT ${limit}
    ) AS line ORDER BY "createdAt", seq`;
}
