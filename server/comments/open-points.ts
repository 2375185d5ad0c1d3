import { excerptOf } from "../documents/outline/excerpt";
import { partyNameOf } from "../documents/parties";
import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { seatWithId, type RoomState } from "../room/room-state";
import type { OpenPoint } from "./comment.types";

const LISTED_POINTS = 10;

/** Picks the open comments in which another seat has the last word. */
export const unansweredBy = (room: RoomState, seatId: string): Prisma.CommentWhereInput => ({
  roomId: room.id,
  status: "open",
  lastSpeakerId: { not: seatId },
});

/** Lists the oldest comments that wait for a seat: for its answer, or for it to accept or reject their words. */
export async function openPointsFor(db: Transaction, room: RoomState, seatId: string): Promise<OpenPoint[]> {
  const undecided = { authorId: { not: seatId }, replacement: { not: null } };
  const comments = await db.comment.findMany({
    where: { roomId: room.id, status: "open", OR: [unansweredBy(room, seatId), undecided] },
    orderBy: { seq: "asc" },
    take: LISTED_POINTS,
  });
  return comments.map(({ id, authorId, quote, text, replacement }) => ({
    id,
    from: partyNameOf(room, seatWithId(room, authorId)),
    quote: excerptOf(quote),
    excerpt: excerptOf(text),
    suggestion: replacement !== null,
  }));
}
