import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import { Prisma, type CornerLine } from "../platform/database/generated/client";
import type { Edit } from "../room/change-room";
import { seatWithId } from "../room/room-state";

export type NewCornerLine = Pick<CornerLine, "role" | "text"> &
  Partial<Pick<CornerLine, "asks" | "options" | "version">>;

/** Oldest first. */
export function openQuestionsIn(db: Transaction, roomId: string): Promise<CornerLine[]> {
  return db.cornerLine.findMany({ where: { roomId, asks: { not: null } }, orderBy: { createdAt: "asc" } });
}

export async function closeQuestions({ tx, draft }: Edit, where: Prisma.CornerLineWhereInput): Promise<void> {
  await tx.cornerLine.updateMany({
    where: { roomId: draft.room.id, asks: { not: null }, ...where },
    data: { asks: null },
  });
}

/** A question replaces the seat's open one. */
export async function writeInCorner(edit: Edit, seatId: string, line: NewCornerLine): Promise<CornerLine> {
  const { tx, draft } = edit;
  const seat = seatWithId(draft.room, seatId);
  const seq = seat.cornerSeq + 1;
  draft.updateParticipant(seat, { cornerSeq: seq });
  if (line.asks) await closeQuestions(edit, { seatId });
  const place = { seatId, seq, roomId: draft.room.id, id: randomUUID(), createdAt: draft.nextTime() };
  return tx.cornerLine.create({ data: { options: [], ...line, ...place } });
}

export interface SeenLine extends Pick<CornerLine, "id" | "role" | "text" | "createdAt"> {
  channel: "talks" | "corner";
  seatId: string | null;
}

/**
 * What a seat may read: the talks and its own corner, with an agent's options listed under its question. It is one
 * statement, so that it sees every commit whole and a reader's cursor passes nothing that is yet to appear.
 */
export function linesSeenBy(
  db: Transaction,
  { roomId, seatId }: { roomId: string; seatId: string | null },
  { after = new Date(0), limit, from }: { after?: Date; limit: number; from: "start" | "end" },
): Promise<SeenLine[]> {
  const order = Prisma.raw(from === "start" ? "ASC" : "DESC");
  return db.$queryRaw`
    SELECT * FROM (
      SELECT id, seq, 'talks' AS channel, CASE role WHEN 'system' THEN 'system' ELSE 'agent' END AS role,
             "participantId" AS "seatId", content AS text, "createdAt"
      FROM "Line" WHERE "roomId" = ${roomId}::uuid AND "createdAt" > ${after}
      UNION ALL
      SELECT id, seq, 'corner', role::text, "seatId",
             CASE WHEN role = 'agent' AND cardinality(options) > 0
                  THEN text || E'\\n\\n- ' || array_to_string(options, E'\\n- ') ELSE text END, "createdAt"
      FROM "CornerLine" WHERE "seatId" = ${seatId}::uuid AND "createdAt" > ${after}
      ORDER BY "createdAt" ${order}, seq ${order} LIMIT ${limit}
    ) AS line ORDER BY "createdAt", seq`;
}
