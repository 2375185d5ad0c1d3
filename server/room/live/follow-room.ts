import { accessTopicOf } from "../../accounts/access-changes";
import { authenticateAgain } from "../../accounts/authenticate";
import { Bell } from "../../platform/hub";
import type { Access, Visitor } from "../access/access";
import { admit, missingRoom } from "../access/open-room";
import type { Line } from "../log/line";
import { linesInTail, PART_BYTES, readLines } from "../log/read-lines";
import { expires } from "../room-state";
import type { RoomReading } from "../services";

const CATCH_UP_LINES = 100;

export interface Following {
  visitor: Visitor;
  /** The room's own id. */
  roomId: string;
  after: number;
  /** When to stop, in epoch milliseconds. */
  until: number;
  signal: AbortSignal | undefined;
}

/**
 * The one loop behind every wait, stream and socket. It yields at once, and again whenever the room may have changed,
 * with the lines that are new. A follower holds only a cursor, so a slow one queues nothing and a late one skips nothing.
 * Access is decided again at each step: deletion, expiry or revocation end it with the refusal.
 */
export async function* followRoom(
  services: RoomReading,
  { visitor, roomId, after, until, signal }: Following,
): AsyncGenerator<{ access: Access; lines: readonly Line[] }> {
  const { hub, rooms, db } = services;
  // The wait is timed on the monotonic clock, so that a jump of the system's clock does not lengthen or shorten it.
  const deadline = performance.now() + until - Date.now();
  const bell = new Bell();
  const topics = visitor.account ? [roomId, accessTopicOf(visitor.account.userId)] : [roomId];
  for (const topic of topics) hub.subscribe(topic, bell);
  signal?.addEventListener("abort", bell.ring);
  hub.readerCount++;
  try {
    let cursor = after;
    while (!signal?.aborted && !hub.closed) {
      // A reader who keeps up is served from memory, without the cost of a promise.
      const room = rooms.peek(roomId) ?? (await rooms.known(roomId));
      if (!room) throw await missingRoom(services, visitor);
      const { account } = visitor;
      const current =
        account && (room.organizationId ?? visitor.standIn)
          ? { ...visitor, account: await authenticateAgain(services, account) }
          : visitor;
      const admittedAt = Date.now();
      const access = admit(services, room, current, "read");
      const range = { after: cursor, limit: CATCH_UP_LINES, maxBytes: PART_BYTES };
      const lines = linesInTail(room, range) ?? (await readLines(db, room, range));
      cursor += lines.length;
      yield { access, lines };
      if (cursor < room.latestSeq) continue;
      const leftMs = deadline - performance.now();
      if (leftMs <= 0) return;
      await bell.wait(
        Math.min(
          Date.now() + leftMs,
          expires(room) ? room.expiresAt.getTime() : Infinity,
          // The instance that made the room may be gone, and this one's sweep may not know of the deadline yet.
          room.deadline && +room.deadline > admittedAt ? +room.deadline : Infinity,
          access.member?.expiresAt ?? Infinity,
        ),
      );
    }
  } finally {
    hub.readerCount--;
    signal?.removeEventListener("abort", bell.ring);
    for (const topic of topics) hub.unsubscribe(topic, bell);
  }
}

/**
 * For news that is not in the log. Waits until `isEnough` says so of the room, or `seconds` have passed, and returns
 * the access as it then is.
 */
export async function waitForChange(
  services: RoomReading,
  { seconds, ...following }: Pick<Following, "visitor" | "roomId" | "signal"> & { seconds: number },
  isEnough: (access: Access) => boolean | Promise<boolean>,
): Promise<{ access: Access | undefined; timedOut: boolean }> {
  let access: Access | undefined;
  for await ({ access } of followRoom(services, {
    ...following,
    after: Infinity,
    until: Date.now() + seconds * 1000,
  })) {
    if (await isEnough(access)) return { access, timedOut: false };
  }
  return { access, timedOut: seconds > 0 };
}
