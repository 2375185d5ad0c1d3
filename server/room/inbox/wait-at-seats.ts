import { setMaxListeners } from "node:events";
import { admit } from "../open-room";
import type { Services } from "../services";
import { waitForLines } from "../wait-for-lines";
import { wakes } from "../wake";
import { asRefusal, hasNews, isOpen, readerOf, type OpenSeat, type Seat } from "./open-seats";

/** A closed room that has been read, like a seat that was refused, must not cut short the wait for the others. */
export const canWake = (seat: Seat): seat is OpenSeat => isOpen(seat) && (!seat.access.room.closedAt || hasNews(seat));

/** One ordinary wait for each seat. The first to end, by news or by a refusal, ends the rest. */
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

  async function waitAt(seat: OpenSeat): Promise<OpenSeat> {
    const { listener, visitor, action } = seat;
    const { access, timedOut } = await waitForLines(services, {
      ...seat,
      waiter: readerOf(seat),
      seconds,
      signal,
      isEnough: (lines, room) => !listener || wakes(services, room, listener, lines),
    });
    if (!timedOut) end();
    // The token may have been ended meanwhile.
    return { ...seat, access: admit(services, access.room, visitor, action) };
  }
  function fail(error: unknown): Seat {
    end();
    return asRefusal(error);
  }

  try {
    const waited = await Promise.all(seats.map(async (seat) => (canWake(seat) ? waitAt(seat).catch(fail) : seat)));
    return { seats: waited, timedOut: !signal.aborted };
  } finally {
    hangUp?.removeEventListener("abort", end);
  }
}
