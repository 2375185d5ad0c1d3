import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import { LIMITS } from "../room/limits";
import type { Line } from "../room/log/line";
import type { Participant } from "../room/room-state";
import { COMMENT_LIMITS } from "./limits";

const HINT = "You can still accept, reject and resolve with no `text`, post messages and write versions.";

/**
 * Refuses the draft's new comments and replies if they pass their seat's allowance. Nothing that others write counts
 * against it. Only a room with very many names gets crowded, and each seat keeps a tenth even then.
 */
export async function enforceAllowance({ tx, draft }: Edit, seat: Participant): Promise<void> {
  const { room } = draft;
  const added = draft.lines
    .map(({ line }) => line)
    .filter(
      ({ event, participantId }) => participantId === seat.id && (event === "commented" || event === "comment_replied"),
    );
  if (added.length === 0) return;
  const stored = await tx.line.groupBy({
    by: ["event"],
    where: { roomId: room.id, participantId: seat.id, event: { in: ["commented", "comment_replied"] } },
    _count: true,
    _sum: { byteCount: true },
  });
  const count = (kind: Line["event"]): number => {
    const now = added.filter(({ event }) => event === kind).length;
    return now && now + (stored.find(({ event }) => event === kind)?._count ?? 0);
  };
  const bytes = [...stored.map(({ _sum }) => _sum), ...added].reduce((sum, each) => sum + (each.byteCount ?? 0), 0);
  const isCrowded = room.commentLines > COMMENT_LIMITS.linesPerRoom || room.byteCount > LIMITS.roomBytes;
  for (const [used, allowance, what] of [
    [count("commented"), COMMENT_LIMITS.commentsPerSeat, "comments"],
    [count("comment_replied"), COMMENT_LIMITS.repliesPerSeat, "replies"],
    [bytes, COMMENT_LIMITS.bytesPerSeat, "bytes of comments and replies"],
  ] as const) {
    const most = isCrowded ? Math.floor(allowance / 10) : allowance;
    const where = isCrowded ? "a room that is this full" : "one room";
    if (used > most) throw new Refusal("room_quota", `A seat may write ${most} ${what} in ${where}.`, {}, HINT);
  }
}
