/** 128 random bits. `crypto.randomUUID` would do, but browsers hide it over plain HTTP. */
export function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export interface Attempt {
  key: string;
  request: string;
}

/** Returns the idempotency key for a request. A repeat keeps the previous key, so that the server acts once. */
export function attemptAt(request: unknown, previous: Attempt | null): Attempt {
  const text = JSON.stringify(request);
  return previous?.request === text ? previous : { key: randomKey(), request: text };
}
