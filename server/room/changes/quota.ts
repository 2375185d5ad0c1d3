import { Refusal } from "../../platform/refusal";
import { rulesOf } from "../admission";
import { LIMITS } from "../limits";
import type { RoomState } from "../room-state";

const MAX_BYTES_PER_CHARACTER = 4;

/** Pass the state after the change. A room with a message cap always has space for that many full messages. */
export function refuseIfOverQuota(room: RoomState): void {
  const { messageCount, maxMessages, byteCount } = room;
  if (messageCount > maxMessages) throw new Refusal("room_quota", `This room holds at most ${maxMessages} messages.`);
  const reserved = rulesOf(room).closesAtCap
    ? maxMessages * LIMITS.seatedMessageCharacters * MAX_BYTES_PER_CHARACTER
    : 0;
  const maxBytes = LIMITS.roomBytes + reserved;
  if (byteCount > maxBytes) throw new Refusal("room_quota", `This room holds at most ${maxBytes} bytes.`);
}

/** Limits calls that write a system line and could be repeated for ever. Leaving and closing are never refused. */
export function enforceSystemLineLimit(
  { latestSeq, messageCount, documentVersion, commentLines }: RoomState,
  most: number = LIMITS.systemLines,
): void {
  // The lines for each version of the document, and for its approvals, do not count. Nor do comments, which have their own limits.
  if (latestSeq - messageCount - commentLines - documentVersion * (LIMITS.seats + 2) >= most) {
    throw new Refusal("room_quota", `A room records at most ${most} joins, votes and pauses.`);
  }
}
