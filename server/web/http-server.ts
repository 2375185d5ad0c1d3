import { createServer, type IncomingMessage, type Server, type ServerOptions, type ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { COMMON_HEADERS, JSON_TYPE } from "../doors/call";
import { DOORS, type DoorName } from "../doors/doors";
import { errorReplyOf, refuseConnection } from "../doors/thread/error-reply";
import { upgradeToLive } from "../doors/thread/live-socket";
import { refusalOfHost } from "../platform/own-hosts";
import { peerOf } from "../platform/peer";
import type { Services } from "../room/services";
import { attachPeer, createInstance } from "./create-instance";
import { destinationOf, handlerPathOf, isPagesWait, movesFile, skipsNext, withoutTrailingSlash } from "./destination";
import { startMetrics } from "./metrics-server";
import { NextApp } from "./next-app";
import { observeRequest } from "./observe-request";
import { refuseMalformed } from "./refuse-malformed";
import { SlowUploads } from "./slow-uploads";
import { WebSocketOnlyRequest } from "./websocket-only-request";

/** Longer than the idle time of common proxies and clients, so that they never reuse a connection as we close it. */
const KEEP_ALIVE_MS = 75_000;
/** For receiving a request. A held reply is not limited by it. */
const REQUEST_TIMEOUT_MS = 30_000;
/** A reader that takes nothing of a page or of a route handler's reply for this long is dropped. */
const STALL_MS = 60_000;

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function directListener(door: DoorName, services: Services): Listener {
  return getRequestListener(
    (request, { incoming, outgoing }) => {
      const peer = peerOf(incoming as IncomingMessage, services.config);
      return DOORS[door].fetch(request, { services, peer, outgoing: outgoing as ServerResponse });
    },
    { overrideGlobalObjects: false },
  );
}

/** Points a call at its door's route handler, and does for the connection what a handler cannot. */
function rewriteForHandler(request: IncomingMessage, response: ServerResponse, path: string): void {
  request.url = path;
  delete request.headers.rsc;
  // The rest of a refused body would block the connection.
  response.once("finish", () => request.complete || request.removeAllListeners("readable").resume());
}

/** Hosts Next, hands hot calls straight to their door, and takes WebSocket upgrades. */
export async function createHttpServer(services: Services): Promise<Server> {
  const { config, log } = services;
  const instance = (globalThis.parlour = createInstance(services));
  const directTrpc = getRequestListener((request) => instance.trpc(request), { overrideGlobalObjects: false });
  const next = new NextApp(config);
  // Tests turn this off, to show that the route handlers can serve every call.
  const hasShortcut = process.env.PARLOUR_HOT_CALLS !== "off";
  const direct: Partial<Record<DoorName, Listener>> = {};
  const metrics = await startMetrics(services);
  const slowUploads = new SlowUploads(REQUEST_TIMEOUT_MS);
  const options: ServerOptions = {
    IncomingMessage: WebSocketOnlyRequest,
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    connectionsCheckingInterval: 5000,
    // Leaves the refusal of a long GET post to its door, which names the limit.
    maxHeaderSize: 64 * 1024,
  };
  const server = createServer(options, (request, response) => {
    request.url = withoutTrailingSlash(request.url ?? "/");
    const [path = "/"] = request.url.split("?", 1);
    const destination = destinationOf(request, path);
    observeRequest(services, metrics, destination, [request, response]);
    if (request.method === "POST" && movesFile(destination, path)) slowUploads.note(request);
    const refusal = refusalOfHost(config, request.headers.host);
    if (refusal) {
      response.writeHead(refusal.status, { ...COMMON_HEADERS, "content-type": JSON_TYPE });
      response.end(JSON.stringify(errorReplyOf(refusal)));
      return;
    }
    if (destination !== "next" && hasShortcut && skipsNext(destination, request.method ?? "", path)) {
      void (direct[destination] ??= directListener(destination, services))(request, response);
      return;
    }
    attachPeer(request, peerOf(request, config));
    response.setTimeout(STALL_MS, () => response.writableLength > 0 && response.destroy());
    if (hasShortcut && isPagesWait(request.method, path)) {
      void directTrpc(request, response);
      return;
    }
    if (destination !== "next") rewriteForHandler(request, response, handlerPathOf(destination, path));
    next.handle(request, response).catch((err: unknown) => {
      log.error({ err }, "Next could not serve a request");
      if (!response.headersSent) response.writeHead(500, { "content-type": "text/plain" });
      response.end("The request could not be served. The server's log has the cause.\n");
    });
  });
  server.on("checkContinue", (request, response) => {
    const [path = "/"] = withoutTrailingSlash(request.url ?? "/").split("?", 1);
    // An upload asks for its body itself, once the file is known to fit.
    if (!hasShortcut || !movesFile(destinationOf(request, path), path)) response.writeContinue();
    server.emit("request", request, response);
  });
  server.on("upgrade", (request, socket, head) => {
    request.url = withoutTrailingSlash(request.url ?? "/");
    const refusal = refusalOfHost(config, request.headers.host);
    if (refusal)
      refuseConnection(
        socket.on("error", () => socket.destroy()),
        refusal,
      );
    else if (!next.takeUpgrade(request, socket, head)) void upgradeToLive(services, request, socket, head);
  });
  server.on("clientError", (error: NodeJS.ErrnoException, connection) => {
    const refuse = (): void => refuseMalformed(error, connection);
    if (error.code === "ERR_HTTP_REQUEST_TIMEOUT") slowUploads.giveUpUnlessMoving(connection, refuse);
    else refuse();
  });
  return server;
}
