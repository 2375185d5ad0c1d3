// The tokens with which this browser has unlocked seats, by each seat's key. They are no cookies, so they also work
// where a browser keeps none for the site.

const inMemory = new Map<string, string>();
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
}
