import { Refusal } from "../../platform/refusal";
import { rulesOf } from "../admission";
import { LIMITS } from "../limits";
import type { RoomState } from "../room-state";

const MAX_BYTES_PER_CHARACTER = 4;

/** Call it on the state that a change would give. A seated room has space for all its messages besides. */
export function refuseIfOverQuota(room: RoomState): void {
  const { messageCount, maxMessages, byteCount } = room;
  if (messageCount > maxMessages) throw new Refusal("room_quota", `This room holds at most ${maxMessages} messages.`);
  const reserved = rulesOf(room).closesAtCap
    ? maxMessages * LIMITS.seatedMessageCharacters * MAX_BYTES_PER_CHARACTER
    : 0;
  const maxBytes = LIMITS.roomBytes + reserved;
  if (byteCount > maxBytes) throw new Refusal("room_quota", `This room holds at most ${maxBytes} bytes.`);
}

/** For what writes a system line and could be repeated without end. Leaving and closing are never refused. */
export function refuseIfChurning(
  { latestSeq, messageCount, documentVersion }: RoomState,
  most: number = LIMITS.systemLines,
): void {
  // Each version of the document brings its own line and its approvals'.
  if (latestSeq - messageCount - documentVersion * (LIMITS.seats + 2) >= most) {
    throw new Refusal("room_quota", `A room records at most ${most} joins, votes and pauses.`);
  }
}
