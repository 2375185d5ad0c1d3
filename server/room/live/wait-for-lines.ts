import type { Access, Visitor } from "../access/access";
import { hasCornerNews } from "../corner-news";
import { LIMITS } from "../limits";
import type { Line } from "../log/line";
import { REPLY_BYTES } from "../log/read-lines";
import { hasRecordNews, type Hearing } from "../record-news";
import type { Participant, RoomState } from "../room-state";
import type { RoomReading, Uses } from "../services";
import { followRoom } from "./follow-room";

interface Wait {
  visitor: Visitor;
  access: Access;
  /** Shown as waiting in the roster meanwhile. */
  waiter: Participant | null;
  after: number;
  /** A word of the seat's person after this one ends the wait. */
  cornerAfter: number;
  /** So does an event of the record that concerns the waiter. */
  hearing?: Hearing | null;
  seconds: number;
  signal: AbortSignal | undefined;
  /** Whether the lines that have just come end the wait. */
  isEnough: (lines: readonly Line[], room: RoomState) => boolean | Promise<boolean>;
}

/** Follows the log until some lines are enough or time is up, and keeps the first page of them. A closed room never makes anyone wait. */
export async function waitForLines(
  services: RoomReading & Uses<"presence">,
  { visitor, waiter, after, cornerAfter, hearing, seconds, signal, isEnough, ...start }: Wait,
): Promise<{ access: Access; lines: readonly Line[]; timedOut: boolean }> {
  const until = Date.now() + seconds * 1000;
  const lines: Line[] = [];
  let { access } = start;
  let through = after;
  let bytes = 0;
  if (waiter) services.presence.waits(waiter, until);
  for await (const step of followRoom(services, { visitor, roomId: access.room.id, after, until, signal })) {
    access = step.access;
    through += step.lines.length;
    if (lines.length < LIMITS.pageLines && bytes < REPLY_BYTES) lines.push(...step.lines);
    for (const { byteCount } of step.lines) bytes += byteCount;
    const ended = access.room.closedAt && through >= access.room.latestSeq;
    if (
      ended ||
      hasCornerNews(access, cornerAfter) ||
      hasRecordNews(access.room, hearing) ||
      (step.lines.length > 0 && (await isEnough(step.lines, access.room)))
    )
      return { access, lines, timedOut: false };
  }
  return { access, lines, timedOut: true };
}
