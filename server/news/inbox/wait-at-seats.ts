import { setMaxListeners } from "node:events";
import { admit } from "../../room/access/open-room";
import type { Services } from "../../room/services";
import { trackedSeatOf } from "../reader";
import { waitForLines, wakes } from "../wait-for-lines";
import { asRefusal, hasNews, isOpen, type OpenSeat, type Seat } from "./open-seats";

/** A refused seat, or a closed room that has been read, must not end the wait for the other seats. */
export const canWake = (seat: Seat): seat is OpenSeat => isOpen(seat) && (!seat.access.room.closedAt || hasNews(seat));

/** Runs one ordinary wait for each seat. The first to end, by news or by a refusal, ends the rest. */
export async function waitAtSeats(
  services: Services,
  seats: Seat[],
  seconds: number,
  hangUp: AbortSignal | undefined,
): Promise<{ seats: Seat[]; timedOut: boolean }> {
  const needsNoWait = seats.some((seat) => isOpen(seat) && !seat.listener && hasNews(seat));
  if (seconds === 0 || needsNoWait || !seats.some(canWake)) return { seats, timedOut: false };

  const ending = new AbortController();
  const { signal } = ending;
  const end = (): void => ending.abort();
  setMaxListeners(seats.length, signal);
  if (hangUp?.aborted) end();
  hangUp?.addEventListener("abort", end);

  const until = performance.now() + seconds * 1000;
  async function waitAt(seat: OpenSeat, after: number, waits: boolean): Promise<Seat> {
    const { listener, visitor, action } = seat;
    try {
      const { reader, timedOut } = await waitForLines(
        services,
        { ...seat, after },
        {
          waiter: waits ? trackedSeatOf(seat) : null,
          seconds: waits ? Math.max(0, until - performance.now()) / 1000 : 0,
          signal,
          isEnough: (lines, room) => !listener || wakes(services, room, listener, lines),
        },
      );
      if (!timedOut) end();
      // Access is checked again, because the token may have been revoked during the wait.
      return { ...seat, access: admit(services, reader.access.room, visitor, action) };
    } catch (error) {
      end();
      return asRefusal(error);
    }
  }

  try {
    // Backlogs are looked through one at a time, or a hundred of them would be in memory at once.
    const caughtUp: Seat[] = [];
    for (const seat of seats) {
      caughtUp.push(isOpen(seat) && hasNews(seat) && !signal.aborted ? await waitAt(seat, seat.after, false) : seat);
    }
    const waits = caughtUp.map(async (seat) =>
      canWake(seat) && !signal.aborted ? waitAt(seat, seat.access.room.latestSeq, true) : seat,
    );
    return { seats: await Promise.all(waits), timedOut: !signal.aborted };
  } finally {
    hangUp?.removeEventListener("abort", end);
  }
}
