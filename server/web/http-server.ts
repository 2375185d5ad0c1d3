import { createServer, type IncomingMessage, type Server, type ServerOptions, type ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { appsDoor } from "../doors/apps/apps-door";
import { conferenceDoor } from "../doors/conference/conference-door";
import type { Door } from "../doors/door";
import { DOORS } from "../doors/doors";
import { mcpDoor } from "../doors/mcp/mcp-door";
import { upgradeToLive } from "../doors/thread/live-socket";
import { threadDoor } from "../doors/thread/thread-door";
import { peerOf } from "../platform/peer";
import type { Services } from "../room/services";
import { attachPeer, createInstance } from "./create-instance";
import { destinationOf, withoutTrailingSlash } from "./destination";
import { startMetrics } from "./metrics-server";
import { observeRequest } from "./observe-request";
import { Pages } from "./pages";
import { refuseMalformed } from "./refuse-malformed";
import { WebSocketOnlyRequest } from "./websocket-only-request";

/** Longer than the idle time of common proxies and clients, so that they never reuse a connection as we close it. */
const KEEP_ALIVE_MS = 75_000;
/** For receiving a request. A held reply is not limited by it. */
const REQUEST_TIMEOUT_MS = 30_000;

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function listenerFor(door: Door, services: Services): Listener {
  return getRequestListener(
    (request, { incoming, outgoing }) => {
      const peer = peerOf(incoming as IncomingMessage, services.config);
      return door.fetch(request, { services, peer, outgoing: outgoing as ServerResponse });
    },
    { overrideGlobalObjects: false },
  );
}

/** Hosts Next, hands agents' calls straight to their door, and takes WebSocket upgrades. */
export async function createHttpServer(services: Services): Promise<Server> {
  const { config } = services;
  globalThis.parlour = createInstance(services);
  const pages = new Pages(config);
  const listeners: Record<ReturnType<typeof destinationOf>, Listener> = {
    apps: listenerFor(appsDoor, services),
    conference: listenerFor(conferenceDoor, services),
    mcp: listenerFor(mcpDoor, services),
    manual: listenerFor(DOORS.manual, services),
    thread: listenerFor(threadDoor, services),
    next: (request, response) => {
      attachPeer(request, peerOf(request, config));
      return pages.handle(request, response).catch((err: unknown) => {
        services.log.error({ err }, "The pages could not be served");
        if (!response.headersSent) response.writeHead(500, { "content-type": "text/plain" });
        response.end("The pages could not be served. The server's log has the cause.\n");
      });
    },
  };
  const metrics = await startMetrics(services);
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
    const destination = destinationOf(request);
    observeRequest(services, metrics, destination, [request, response]);
    void listeners[destination](request, response);
  });
  server.on("upgrade", (request, socket, head) => {
    request.url = withoutTrailingSlash(request.url ?? "/");
    if (!pages.takeUpgrade(request, socket, head)) void upgradeToLive(services, request, socket, head);
  });
  server.on("clientError", refuseMalformed);
  return server;
}
