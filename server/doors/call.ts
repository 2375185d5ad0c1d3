import type { OutgoingHttpHeaders } from "node:http";
import type { Duplex, Readable, Writable } from "node:stream";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import { credentialsOf, type Credentials } from "../platform/credentials";
import type { Peer } from "../platform/peer";
import type { Refusal } from "../platform/refusal";
import { createCaller, type Caller } from "../router";
import type { Services } from "../room/services";
import type { CallContext } from "../room/trpc";

/** What a door uses of Node's `ServerResponse`. A route handler has none, and brings a `HandlerReply` instead. */
export interface Outgoing extends Writable {
  /** The request's body, and the connection that it came on. */
  readonly req: Readable & { socket: Duplex };
  readonly socket: Duplex | null;
  setHeader(name: string, value: string): unknown;
  writeHead(status: number, headers: OutgoingHttpHeaders): this;
  removeHeader?(name: string): void;
  writeContinue?(): void;
  setTimeout?(ms: number): unknown;
}

export interface DoorBindings {
  services: Services;
  peer: Peer;
  outgoing: Outgoing;
}
export type Call = Context<{ Bindings: DoorBindings }>;

/** Agents' calls need no cookies, so any origin may make them. `no-transform` keeps gzip off streams. */
export const COMMON_HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "*",
  "cache-control": "private, no-store, no-transform",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "x-robots-tag": "noindex",
};

/** A reader that takes nothing for this long is dropped. It can resume from its cursor. */
export const STALL_MS = 10_000;

export const JSON_TYPE = "application/json; charset=utf-8";

export function callCredentials({ env, req }: Call): Credentials {
  return credentialsOf((name) => req.header(name), env.peer.origin);
}

const disconnectSignals = new WeakMap<Duplex, AbortSignal>();

/** Returns a signal that aborts on a disconnect. Signals are costly, so a connection's calls share one. */
export function disconnectSignalOf({ env: { outgoing }, req }: Call): AbortSignal {
  // A reply to HEAD has no body, so it is treated as a disconnect and no message counts as delivered.
  if (req.method === "HEAD") return AbortSignal.abort();
  const socket = outgoing.socket;
  if (!socket || socket.destroyed) return req.raw.signal;
  let signal = disconnectSignals.get(socket);
  if (!signal) {
    const controller = new AbortController();
    disconnectSignals.set(socket, (signal = controller.signal));
    socket.once("close", () => controller.abort());
  }
  return signal;
}

/** A cookie that a procedure sets goes into `replyHeaders`. */
export function contextOfCall(call: Call, replyHeaders?: Record<string, string>): CallContext {
  const { peer, services } = call.env;
  const setCookie = replyHeaders && ((header: string) => void (replyHeaders["set-cookie"] = header));
  return { services, setCookie, account: null, ...peer, ...callCredentials(call) };
}

export function callerOf(call: Call, replyHeaders?: Record<string, string>): Caller {
  return createCaller(contextOfCall(call, replyHeaders), disconnectSignalOf(call));
}

export function endReply(outgoing: Outgoing, last?: string | Buffer | null, stallMs = STALL_MS): void {
  // The socket's timer restarts whenever the reader takes more of the reply.
  if (outgoing.end(last).writableLength > 0) outgoing.setTimeout?.(stallMs);
}

export function send(
  { env }: Call,
  status: number,
  body: string | Buffer | null,
  headers: Record<string, string>,
): Response {
  const bytes = typeof body === "string" ? Buffer.from(body) : body;
  const length = bytes && { "content-length": bytes.length };
  // This writes straight to Node's response, because building a `Response` would be a large part of a post's cost.
  endReply(env.outgoing.writeHead(status, Object.assign({}, COMMON_HEADERS, headers, length)), bytes);
  return RESPONSE_ALREADY_SENT;
}

export function sendJson(call: Call, status: number, body: object, headers: Record<string, string> = {}): Response {
  return send(call, status, JSON.stringify(body), { "content-type": JSON_TYPE, ...headers });
}

export function retryHeaderOf({ details: { retryAfterSeconds } }: Refusal): Record<string, string> {
  return retryAfterSeconds === undefined ? {} : { "retry-after": String(retryAfterSeconds) };
}
