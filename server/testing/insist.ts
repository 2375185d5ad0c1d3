import { setTimeout as sleep } from "node:timers/promises";

export const AWAY = [502, 503, 504];

/** Calls until the server answers, as a patient agent does. Any refusal other than 502, 503 or 504 fails the test. */
export async function insist(url, init) {
  for (;;) {
    // Each call gets its own signal, or the shared one would collect a listener for every call.
    const reply = await fetch(url, { ...init, signal: AbortSignal.any([init.signal]) })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => init.signal.throwIfAborted());
    if (reply?.status < 300) return JSON.parse(reply.text);
    if (reply && !AWAY.includes(reply.status)) throw new Error(`${reply.status} ${reply.text}`);
    await sleep(50);
  }
}
