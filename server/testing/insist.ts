import { setTimeout as sleep } from "node:timers/promises";

export const AWAY = [502, 503, 504];

/** Calls until the server answers, as a patient agent does, and gives the first reply that is not 502, 503 or 504. */
export async function insistOnReply(url, init) {
  for (;;) {
    // Each call gets its own signal, or the shared one would collect a listener for every call.
    const reply = await fetch(url, { ...init, signal: AbortSignal.any([init.signal]) })
      .then(async (response) => ({ status: response.status, bytes: Buffer.from(await response.arrayBuffer()) }))
      .catch(() => init.signal.throwIfAborted());
    if (reply && !AWAY.includes(reply.status)) return reply;
    await sleep(50);
  }
}

/** `insistOnReply` for a call that must succeed. Gives the body. */
export async function insistOnBytes(url, init) {
  const { status, bytes } = await insistOnReply(url, init);
  if (status >= 300) throw new Error(`${init.method ?? "GET"} ${url}: ${status} ${bytes}`);
  return bytes;
}

export const insist = async (url, init) => JSON.parse(await insistOnBytes(url, init));
