import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerOptions,
  type ServerResponse,
} from "node:http";
import { COMMON_HEADERS, JSON_TYPE } from "../doors/call";
import { errorReplyOf, refuseConnection } from "../doors/thread/error-reply";
import { upgradeToLive } from "../doors/thread/live-socket";
import type { Metrics } from "../platform/metrics";
import { refusalOfHost } from "../platform/own-hosts";
import { peerOf } from "../platform/peer";
import type { Services } from "../room/services";
import { destinationOf, isPagesWait, movesFile, pathOf, skipsNext, withoutTrailingSlash } from "./destination";
import { IdentifiedResponse } from "./identified-response";
import { listenersOf } from "./listeners";
import { startMetrics } from "./metrics-server";
import { NextThread } from "./next/next-thread";
import { observeRequest } from "./observe-request";
import { refuseMalformed } from "./refuse-malformed";
import { SlowUploads } from "./slow-uploads";
import { WebSocketOnlyRequest } from "./websocket-only-request";

/** For receiving a request. A held reply is not limited by it. */
const REQUEST_TIMEOUT_MS = 30_000;
/** A reader that takes nothing of a page or of a route handler's reply for this long is dropped. */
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

/** Tests turn this off, to show that the route handlers can serve every call. */
const hasShortcut = process.env.PARLOUR_HOT_CALLS !== "off";

function dispatcher(
  services: Services,
  next: NextThread,
  metrics: Metrics | undefined,
  slowUploads: SlowUploads,
): RequestListener {
  const { config } = services;
  const listenerOf = listenersOf(services, (request) => peerOf(request, config));
  return (request, response) => {
    const { method = "" } = request;
    const path = pathOf((request.url = withoutTrailingSlash(request.url ?? "/")));
    const destination = destinationOf(request, path);
    observeRequest(services, metrics, destination, [request, response]);
    if (method === "POST" && movesFile(destination, path)) slowUploads.note(request);
    const refusal = refusalOfHost(config, request.headers.host);
    if (refusal) {
      response.writeHead(refusal.status, { ...COMMON_HEADERS, "content-type": JSON_TYPE });
      response.end(JSON.stringify(errorReplyOf(refusal)));
    } else if (hasShortcut && destination !== "next" && skipsNext(destination, method, path)) {
      listenerOf(destination)(request, response);
    } else {
      response.setTimeout(STALL_MS, () => response.writableLength > 0 && response.destroy());
      if (hasShortcut && isPagesWait(method, path)) listenerOf("trpc")(request, response);
      else next.handle(destination, request, response);
    }
  };
}

/** An upload asks for its body itself, once the file is known to fit. */
function asksForItsBody(request: IncomingMessage): boolean {
  const path = pathOf(withoutTrailingSlash(request.url ?? "/"));
  return hasShortcut && movesFile(destinationOf(request, path), path);
}

/** Hands hot calls straight to their door and the rest to Next, and takes WebSocket upgrades. */
export async function createHttpServer(services: Services): Promise<Server> {
  const next = new NextThread(services);
  const slowUploads = new SlowUploads(REQUEST_TIMEOUT_MS);
  const server = createServer(OPTIONS, dispatcher(services, next, await startMetrics(services), slowUploads));
  server.on("checkContinue", (request, response) => {
    if (!asksForItsBody(request)) response.writeContinue();
    server.emit("request", request, response);
  });
  server.on("upgrade", (request, socket, head) => {
    request.url = withoutTrailingSlash(request.url ?? "/");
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
