import type { Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { toRefusal } from "../platform/to-refusal";
import { COMMON_HEADERS, endReply, STALL_MS, type Call, type Outgoing } from "./call";

export const PING_MS = 15_000;
export const PING_FRAME = "event: ping\ndata: {}\n\n";
/** A file or an export has no cursor to resume from, so its reader gets longer. */
const DOWNLOAD_STALL_MS = 60_000;

/** The second header asks nginx not to buffer. */
const STREAM_HEADERS = { ...COMMON_HEADERS, "x-accel-buffering": "no" };
const EVENT_HEADERS = { ...STREAM_HEADERS, "content-type": "text/event-stream", connection: "close" };

type Parts = AsyncIterable<string | Uint8Array>;

async function relay(parts: Parts, outgoing: Outgoing, stallMs: number): Promise<void> {
  for await (const part of parts) {
    if (!outgoing.write(part)) await drained(outgoing, stallMs);
    if (outgoing.destroyed) return;
    // The embedded database blocks the event loop, so other rooms get a turn between parts.
    await setImmediate();
  }
  endReply(outgoing, undefined, stallMs);
}

/** Streams a reply, asking for each part only once the reader has taken the last. A failure cuts the connection. */
export function streamed(
  { env: { outgoing, services }, req }: Call,
  parts: Parts,
  headers: Record<string, string>,
  { status = 200, stallMs = DOWNLOAD_STALL_MS } = {},
): Response {
  outgoing.writeHead(status, { ...STREAM_HEADERS, ...headers });
  if (req.method === "HEAD") outgoing.end();
  else
    relay(parts, outgoing, stallMs).catch((error: unknown) => {
      toRefusal(error, services.log);
      outgoing.destroy();
    });
  return RESPONSE_ALREADY_SENT;
}

export function openEventStream({ env: { outgoing } }: Call, firstFrame: string): Response {
  // Events mark their own ends, so HTTP chunking is turned off. It would add three writes to each event.
  outgoing.removeHeader?.("transfer-encoding");
  outgoing.writeHead(200, EVENT_HEADERS).write(firstFrame);
  return RESPONSE_ALREADY_SENT;
}

/** Resolves when the reader has taken what was written, or is gone. */
export function drained(outgoing: Writable, stallMs = STALL_MS): Promise<void> {
  if (outgoing.destroyed) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(() => outgoing.destroy(), stallMs);
    const done = (): void => {
      clearTimeout(timer);
      outgoing.off("drain", done).off("close", done);
      resolve();
    };
    outgoing.on("drain", done).on("close", done);
  });
}

/** Encodes each value once, however many readers it goes to. */
export function encodeOnce<Value extends object>(encode: (value: Value) => string): (value: Value) => Buffer {
  const encoded = new WeakMap<Value, Buffer>();
  return (value) => {
    const bytes = encoded.get(value) ?? Buffer.from(encode(value));
    encoded.set(value, bytes);
    return bytes;
  };
}
