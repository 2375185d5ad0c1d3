import type { IncomingMessage } from "node:http";
import Negotiator from "negotiator";
import type { DoorName } from "../doors/doors";

const MANUAL = /^\/(?:llms\.txt|agent\.txt|powershell\.txt|skill\.md|openapi\.json|\.well-known\/jwks\.json)$/i;
/** Next's assets, its route handlers, the API reference, /verify, and files such as /icon.svg. Any other first segment is taken for a room. */
const NEXT_ONLY = /^\/(?:(?:_next|api|docs)(?:\/|$)|verify$|__nextjs|[^/]+\.[^/]+$)/;
/** Paths with no page, such as exports. The rest go by `Accept`: Next allows a page or a route handler, not both. */
const DOOR_ONLY =
  /^\/(?:healthz$|[\da-f-]{36}\/(?!(?:(?:messages|join)\/[^/]+|manage|claim)$)|manage\/[^/]+\/[^/]+\/(?!claim$))/i;

function wantsPage(request: IncomingMessage): boolean {
  if (request.method !== "GET" && request.method !== "HEAD") return false;
  // Next's own navigation accepts anything.
  if (request.headers.rsc) return true;
  if (!request.headers.accept?.toLowerCase().includes("text/html")) return false;
  return new Negotiator(request).mediaType(["text/html", "application/json", "text/markdown"]) === "text/html";
}

export function pathOf(url: string): string {
  const end = url.indexOf("?");
  return end === -1 ? url : url.slice(0, end);
}

export function withoutTrailingSlash(url: string): string {
  return pathOf(url).endsWith("/") ? url.replace(/^(\/[^?]*[^?/])\/+(?=\?|$)/, "$1") : url;
}

export function destinationOf(request: IncomingMessage, path: string): DoorName | "next" {
  if (path === "/api/v1" || path.startsWith("/api/v1/")) return "conference";
  if (path === "/v1" || path.startsWith("/v1/")) return "apps";
  if (path === "/mcp") return "mcp";
  if (MANUAL.test(path) || (path.startsWith("/seat/") && !wantsPage(request))) return "manual";
  return NEXT_ONLY.test(path) || (!DOOR_ONLY.test(path) && wantsPage(request)) ? "next" : "thread";
}

/** Posting, reading, waiting and following, which would cost several times as much inside Next. */
const HOT_CALLS: Partial<Record<DoorName, RegExp>> = {
  conference: /^(?:GET|POST) \/api\/v1\/(?:inbox|rooms\/[^/]+\/(?:messages|stream|corner))$/,
  thread: /^(?:GET|POST) \/(?:healthz|[\da-f-]{36}(?:\/post|\/agent|\/coordination\/events)?)$/i,
  apps: /^GET \/v1\/rooms\/[^/]+(?:\/messages)?$/,
  mcp: /^POST /,
};
/** Next refuses any other method with no word of why. */
const NEXTS_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

const FILES = /^(?:\/api\/v1\/rooms\/[^/]+|\/[^/]+(?:\/manage)?|\/manage\/[^/]+\/[^/]+)\/files(?:\/[^/]+)?$/;

/** An upload or a download. Outside Next, a file's bytes pass through fewer buffers. */
export function movesFile(door: DoorName | "next", path: string): boolean {
  return (door === "conference" || door === "thread") && FILES.test(path);
}

export function skipsNext(door: DoorName, method: string, path: string): boolean {
  return HOT_CALLS[door]?.test(`${method} ${path}`) || !NEXTS_METHODS.includes(method) || movesFile(door, path);
}

/** The procedures with which an open page waits for news. */
export function isPagesWait(method: string | undefined, path: string): boolean {
  return method === "GET" && /^\/api\/trpc\/(?:seats\.open|messages\.read|playground\.(?:sit|watch))$/.test(path);
}

/** Where each door's route handler is, under app/. */
const HANDLERS = { conference: "/api/v1", apps: "/v1", mcp: "/mcp", thread: "/api/thread", manual: "/api/manual" };

/** Next would redirect or refuse an odd path, so that goes to the handler's root. The door gets the URL as it was sent. */
export function handlerPathOf(door: DoorName, path: string): string {
  const root = HANDLERS[door];
  if (!/^(?:\/\w[\w.-]*)+$/.test(path)) return root;
  return path.startsWith(root) ? path : root + path;
}
