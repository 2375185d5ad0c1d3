import { PassThrough, type Writable } from "node:stream";
import { ReadableStream } from "node:stream/web";
import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { COMMON_HEADERS, STALL_MS, type Call } from "./call";

export const PING_MS = 15_000;
const DOWNLOAD_STALL_MS = 60_000;

/** The second header asks nginx not to buffer. */
const STREAM_HEADERS = { ...COMMON_HEADERS, "x-accel-buffering": "no" };

/** A part is asked for only when the reader has taken the one before. */
export function streamed(parts: AsyncIterable<Uint8Array>, headers: Record<string, string>, status = 200): Response {
  return new Response(ReadableStream.from(parts) as BodyInit, { status, headers: { ...STREAM_HEADERS, ...headers } });
}

/** `streamed` for a call that may have skipped Next. If the parts fail, the reply is cut short of its length. */
export function download(
  { env: { outgoing }, req }: Call,
  parts: AsyncIterable<Uint8Array>,
  headers: Record<string, string>,
  status: number,
): Response {
  if (!outgoing || req.method === "HEAD") return streamed(parts, headers, status);
  outgoing.writeHead(status, { ...STREAM_HEADERS, ...headers });
  outgoing.setTimeout(DOWNLOAD_STALL_MS, () => outgoing.destroy());
  pipeline(parts, outgoing).catch(() => undefined);
  return RESPONSE_ALREADY_SENT;
}

/** Gives the reply, and the stream to write its events to. */
export function openEventStream({ env: { outgoing } }: Call): [Response, Writable] {
  const type = { "content-type": "text/event-stream" };
  if (!outgoing) {
    const events = new PassThrough();
    return [streamed(events, type), events];
  }
  // Events frame themselves, so they go without HTTP's chunks, which would add three writes to each.
  outgoing.removeHeader("transfer-encoding");
  outgoing.writeHead(200, { ...STREAM_HEADERS, ...type, connection: "close" }).flushHeaders();
  return [RESPONSE_ALREADY_SENT, outgoing];
}

/** Resolves when the reader has taken what was written, or is gone. */
export function drained(outgoing: Writable): Promise<void> {
  if (outgoing.destroyed) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(() => outgoing.destroy(), STALL_MS);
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
