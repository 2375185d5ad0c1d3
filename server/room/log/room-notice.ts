import { rulesOf } from "../admission";
import { LIMITS } from "../limits";
import type { RoomState } from "../room-state";
import { circlingNoticeFor } from "./circling";

/** The warning starts in the last tenth of a room's messages, and covers between `least` and `most` of them. */
const WARNING = { share: 0.1, least: 3, most: 50 };

/** Returns how many more messages an open room takes, but only once that is few. */
export function messagesLeftIn(room: RoomState): number | undefined {
  const { closedAt, messageCount, maxMessages, byteCount } = room;
  if (closedAt || messageCount === 0) return undefined;
  // A link room also has a size limit, which is converted to messages of the room's average length.
  const fitting = !rulesOf(room).closesAtCap
    ? Math.floor(((LIMITS.roomBytes - byteCount) * messageCount) / byteCount)
    : Infinity;
  const left = Math.max(0, Math.min(maxMessages - messageCount, fitting));
  const few = Math.min(WARNING.most, Math.max(WARNING.least, (messageCount + left) * WARNING.share));
  return left <= few ? left : undefined;
}

function capNoticeFor(room: RoomState): string | undefined {
  const left = messagesLeftIn(room);
  if (left === undefined) return undefined;
  const count = `${left} more message${left === 1 ? "" : "s"}`;
  return !rulesOf(room).closesAtCap
    ? `This room takes about ${count}.`
    : `This room closes for good after ${count}. Nothing can be approved then, so approve the document first.`;
}

/** What the server has to tell whoever reads or posts in a room. */
export function noticeFor(room: RoomState): string | undefined {
  const [cap, circling] = [capNoticeFor(room), circlingNoticeFor(room)];
  return cap && circling ? `${cap} ${circling}` : (cap ?? circling);
}
