import { useSyncExternalStore } from "react";

// The tokens with which this browser has unlocked seats, by each seat's key. They are no cookies, so they also work
// where a browser keeps none for the site.

const inMemory = new Map<string, string>();
const CHANGED = "parlour:unlock";
const nameFor = (seatKey: string): string => `parlour:unlock:${seatKey}`;

export function unlockTokenOf(seatKey: string): string | undefined {
  try {
    return localStorage.getItem(nameFor(seatKey)) ?? inMemory.get(seatKey);
  } catch {
    return inMemory.get(seatKey);
  }
}

export function keepUnlockToken(seatKey: string, token: string): void {
  try {
    localStorage.setItem(nameFor(seatKey), token);
  } catch {
    // Where the browser refuses storage, the seat stays unlocked until the page is reloaded.
    inMemory.set(seatKey, token);
  }
  dispatchEvent(new Event(CHANGED));
}

/** Another tab's change comes as the event `storage`. */
function subscribe(onChange: () => void): () => void {
  const stop = new AbortController();
  for (const event of [CHANGED, "storage"]) addEventListener(event, onChange, { signal: stop.signal });
  return () => stop.abort();
}

export function useUnlockToken(seatKey: string | undefined): string | undefined {
  return useSyncExternalStore(
    subscribe,
    () => seatKey && unlockTokenOf(seatKey),
    () => undefined,
  );
}
