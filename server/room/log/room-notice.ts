import { rulesOf } from "../admission";
import { describeTimeLeft, warningTimeOf } from "../deadline";
import { LIMITS } from "../limits";
import { offersLeftIn } from "../offers";
import type { RoomState } from "../room-state";
import { circlingNoticeFor } from "./circling";

/** The warning starts in the last tenth of a room's messages, and covers between `least` and `most` of them. */
const WARNING = { share: 0.1, least: 3, most: 50 };
const FEW_OFFERS = 4;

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

function deadlineNoticeFor({ createdAt, deadline }: RoomState): string | undefined {
  const now = Date.now();
  if (!deadline || now < warningTimeOf(+createdAt, +deadline)) return undefined;
  return `This room closes for good ${describeTimeLeft(+deadline - now)}, at ${deadline.toISOString()}. Nothing can be approved after that.`;
}

function offersNoticeFor(room: RoomState): string | undefined {
  const left = offersLeftIn(room);
  if (left === undefined || left > FEW_OFFERS || room.agreedVersion === room.documentVersion) return undefined;
  if (left === 0) return `No offers are left. Version ${room.documentVersion} can still be approved.`;
  return `${left === 1 ? "1 offer is" : `${left} offers are`} left, for all parties together.`;
}

const together = (...notices: (string | undefined)[]): string | undefined =>
  notices.filter(Boolean).join(" ") || undefined;

/** Warns of the deadline and of the last offers. Every read has it, since an agent that only waits needs it too. */
export function endingNoticeFor(room: RoomState): string | undefined {
  return room.closedAt ? undefined : together(deadlineNoticeFor(room), offersNoticeFor(room));
}

/** What the server has to tell whoever looks at a room or posts in it. */
export function noticeFor(room: RoomState): string | undefined {
  return together(endingNoticeFor(room), capNoticeFor(room), circlingNoticeFor(room));
}
