import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerOptions,
  type ServerResponse,
} from "node:http";
import { getRequestListener } from "@hono/node-server";
import { COMMON_HEADERS, JSON_TYPE } from "../doors/call";
import { DOORS, type DoorName } from "../doors/doors";
import { errorReplyOf, refuseConnection } from "../doors/thread/error-reply";
import { upgradeToLive } from "../doors/thread/live-socket";
import type { Metrics } from "../platform/metrics";
import { refusalOfHost } from "../platform/own-hosts";
import { peerOf } from "../platform/peer";
import type { Services } from "../room/services";
import { doorFor, pathOf, routeAt, withoutTrailingSlash } from "./door-for";
import { IdentifiedResponse } from "./identified-response";
import { NextThread } from "./next/next-thread";
import { observeRequest } from "./observe-request";
import { refuseMalformed } from "./refuse-malformed";
import { SlowUploads } from "./slow-uploads";
import { WebSocketOnlyRequest } from "./websocket-only-request";

/** How long a request may take to arrive. A reply that is held open is not limited by it. */
const REQUEST_TIMEOUT_MS = 30_000;
/** A browser that takes nothing of a page, or of the reply to a page's call, for this long is dropped. */
const STALL_MS = 60_000;

const OPTIONS: ServerOptions = {
  IncomingMessage: WebSocketOnlyRequest,
  ServerResponse: IdentifiedResponse as typeof ServerResponse,
  // Longer than the idle time of common proxies and clients, so that they never reuse a connection as we close it.
  keepAliveTimeout: 75_000,
  requestTimeout: REQUEST_TIMEOUT_MS,
  connectionsCheckingInterval: 5000,
  // Leaves the refusal of a long GET post to its door, which names the limit.
  maxHeaderSize: 64 * 1024,
};

function listenerOf(services: Services, door: DoorName): ReturnType<typeof getRequestListener> {
  return getRequestListener(
    (request, { incoming, outgoing }) => {
      const peer = peerOf(incoming, services.config);
      return DOORS[door].fetch(request, { services, peer, outgoing });
    },
    { overrideGlobalObjects: false },
  );
}

function dispatcher(services: Services, next: NextThread, metrics: Metrics | undefined): RequestListener {
  const listeners: Partial<Record<DoorName, ReturnType<typeof listenerOf>>> = {};
  return (request, response) => {
    request.url = withoutTrailingSlash(request.url);
    const door = doorFor(request);
    observeRequest(services, metrics, door ?? "next", [request, response]);
    const refusal = refusalOfHost(services.config, request.headers.host);
    if (refusal) {
      response.writeHead(refusal.status, { ...COMMON_HEADERS, "content-type": JSON_TYPE });
      response.end(JSON.stringify(errorReplyOf(refusal)));
      return;
    }
    // The other doors write their replies themselves, and watch for a stalled reader as they do.
    if (!door || door === "trpc")
      response.setTimeout(STALL_MS, () => response.writableLength > 0 && response.destroy());
    if (door) void (listeners[door] ??= listenerOf(services, door))(request, response);
    else next.handle(request, response);
  };
}

function routeOf({ method, url }: IncomingMessage): ReturnType<typeof routeAt> {
  return routeAt(method, pathOf(withoutTrailingSlash(url)));
}

function mayBringFile(request: IncomingMessage): boolean {
  const route = routeOf(request);
  return route?.takesBytes ?? route?.takesContract ?? false;
}

/** Parlour's own server. It gives each call to its door and each page to Next, and takes WebSocket upgrades. */
export function createHttpServer(services: Services, metrics: Metrics | undefined): Server {
  const next = new NextThread(services);
  const slowUploads = new SlowUploads(REQUEST_TIMEOUT_MS, mayBringFile);
  const server = createServer(OPTIONS, dispatcher(services, next, metrics));
  server.on("request", (request) => slowUploads.note(request));
  server.on("checkContinue", (request, response) => {
    // An upload asks for its body itself, once the file is known to fit.
    if (!routeOf(request)?.takesBytes) response.writeContinue();
    server.emit("request", request, response);
  });
  server.on("upgrade", (request, socket, head) => {
    request.url = withoutTrailingSlash(request.url);
    const refusal = refusalOfHost(services.config, request.headers.host);
    if (refusal) {
      socket.on("error", () => socket.destroy());
      refuseConnection(socket, refusal);
    } else if (!next.takeUpgrade(request, socket, head)) void upgradeToLive(services, request, socket, head);
  });
  server.on("clientError", (error: NodeJS.ErrnoException, connection) => {
    const refuse = (): void => refuseMalformed(error, connection);
    if (error.code === "ERR_HTTP_REQUEST_TIMEOUT") slowUploads.giveUpUnlessMoving(connection, refuse);
    else refuse();
  });
  return server;
}
