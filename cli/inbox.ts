import type { InboxReply } from "../server/doors/conference/inbox-route";
import { LIMITS } from "../server/room/limits";
import { callServer } from "./call-server";
import { Failure, type Problem } from "./failure";
import type { Place } from "./place";
import { escapeControls } from "./terminal";

/** A place that has something to read, or that the server refused. */
export interface PlaceWithNews {
  place: Place;
  problem?: Problem;
}

interface Listening {
  wake?: string;
  retry: number;
  /** In epoch milliseconds. */
  deadline: number;
}

/** With no wait at all, the inbox would not say whether anything is addressed to us. */
const SHORTEST_WAIT = 0.001;

export const deadlineOf = ({ timeout = Infinity }: { timeout?: number }): number => Date.now() + timeout * 1000;

/** One call to the inbox for each server, or more where it has more places than a call takes. */
function callsFor(places: Place[]): Place[][] {
  const calls: Place[][] = [];
  for (const place of places) {
    const call = calls.find((each) => each[0]?.room.origin === place.room.origin && each.length < LIMITS.inboxSeats);
    if (call) call.push(place);
    else calls.push([place]);
  }
  return calls;
}

async function listenAt(
  places: Place[],
  { wake, retry, deadline }: Listening,
  signal: AbortSignal,
): Promise<PlaceWithNews[]> {
  const left = (): number => Math.max(0, deadline - Date.now()) / 1000;
  const url = `${places[0]?.room.origin}/api/v1/inbox`;
  // The first call barely waits, so that a refused seat is reported at once.
  for (let wait = 0, retrySeconds = retry; ; wait = Math.min(left(), LIMITS.waitSeconds)) {
    const seats = places.map(({ room, name, kept: { token, cursor, cornerCursor = 0, recordCursor = 0 } }) => ({
      roomId: room.id,
      token,
      as: token ? undefined : name,
      since: cursor,
      cornerSince: cornerCursor,
      coordinationSince: recordCursor,
    }));
    const body = { seats, wait: Math.max(wait, SHORTEST_WAIT), wake, limit: 1 };
    const { rooms, timedOut } = await callServer<InboxReply>(url, { body, retry: retrySeconds, signal });
    const woken = rooms
      .filter(({ error }) => error ?? !timedOut)
      .flatMap(({ seat, error }) => (places[seat] ? { place: places[seat], problem: error } : []));
    if (woken.length > 0 || left() === 0) return woken;
    retrySeconds = Math.max(retry, left());
  }
}

/** Waits for places that have news, and returns none on a timeout. An unreachable server does not block the others. */
export async function listen(places: Place[], listening: Listening): Promise<PlaceWithNews[]> {
  const ending = new AbortController();
  const calls = callsFor(places);
  const retry = calls.length > 1 ? (listening.deadline - Date.now()) / 1000 : listening.retry;
  const failures: Failure[] = [];
  const woken = await Promise.all(
    calls.map(async (call) => {
      try {
        const heard = await listenAt(call, { ...listening, retry }, ending.signal);
        if (heard.length > 0) ending.abort();
        return heard;
      } catch (error) {
        if (ending.signal.aborted) return [];
        if (!(error instanceof Failure) || failures.push(error) === calls.length) throw error;
        console.error(escapeControls(`warning: ${error.message}`));
        return [];
      }
    }),
  );
  return woken.flat();
}
