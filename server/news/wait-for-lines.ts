import { awaitedIn } from "../documents/parties";
import { LIMITS } from "../room/limits";
import { followRoom } from "../room/live/follow-room";
import { addressingIn, type Listener } from "../room/live/wake";
import type { Line } from "../room/log/line";
import { REPLY_BYTES } from "../room/log/read-lines";
import type { Participant, RoomState } from "../room/room-state";
import type { RoomReading, Uses } from "../room/services";
import { hasNewsBesideLog, type Reader } from "./reader";

interface Wait {
  /** Shown as waiting in the roster meanwhile. */
  waiter: Participant | null;
  seconds: number;
  signal: AbortSignal | undefined;
  /** Whether the lines that have just come end the wait. */
  isEnough: (lines: readonly Line[], room: RoomState) => boolean | Promise<boolean>;
}

/**
 * Follows the log until some lines are enough, the corner or the record has news, or time is up. Gives the first page
 * of the lines that came, and the reader with the room as it then is. A closed room never makes anyone wait.
 */
export async function waitForLines<Each extends Reader>(
  services: RoomReading & Uses<"presence">,
  start: Each,
  { waiter, seconds, signal, isEnough }: Wait,
): Promise<{ reader: Each; lines: readonly Line[]; timedOut: boolean }> {
  const { visitor, after } = start;
  const until = Date.now() + seconds * 1000;
  const lines: Line[] = [];
  const reader = { ...start };
  let through = after;
  let bytes = 0;
  if (waiter) services.presence.waits(waiter, until);
  for await (const step of followRoom(services, { visitor, roomId: start.access.room.id, after, until, signal })) {
    const { room } = (reader.access = step.access);
    through += step.lines.length;
    if (lines.length < LIMITS.pageLines && bytes < REPLY_BYTES) lines.push(...step.lines);
    for (const { byteCount } of step.lines) bytes += byteCount;
    const hasEnded = room.closedAt && through >= room.latestSeq;
    if (hasEnded || hasNewsBesideLog(reader) || (step.lines.length > 0 && (await isEnough(step.lines, room))))
      return { reader, lines, timedOut: false };
  }
  return { reader, lines, timedOut: true };
}

/** Returns the lines that need the listener, which are those that end a wait with `wake=addressed`. */
export async function linesFor(
  { db }: Uses<"db">,
  room: RoomState,
  listener: Listener,
  lines: readonly Line[],
): Promise<Line[]> {
  const needs = await addressingIn(db.prisma, room, lines, awaitedIn);
  return lines.filter((line) => needs(listener, line));
}

export async function wakes(...question: Parameters<typeof linesFor>): Promise<boolean> {
  return (await linesFor(...question)).length > 0;
}
