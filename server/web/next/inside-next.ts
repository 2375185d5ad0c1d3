// Runs Parlour inside the process of `next start` or `next dev`, where the route handlers call the doors.
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { COMMON_HEADERS } from "../../doors/call";
import { DOORS } from "../../doors/doors";
import { errorReplyOf } from "../../doors/thread/error-reply";
import type { Metrics } from "../../platform/metrics";
import { refusalOfHost } from "../../platform/own-hosts";
import { REQUEST_ID_HEADER } from "../../platform/peer";
import type { Services } from "../../room/services";
import { doorFor, withoutTrailingSlash, type RequestHead } from "../door-for";
import type { Doors } from "../instance";
import { observeRequest } from "../observe-request";
import { runParlour, type Entrance } from "../run-parlour";
import { attachedTo, attachPeer } from "./attached-peer";
import { createCore } from "./core";
import { instanceOver } from "./core-instance";
import { HandlerReply } from "./handler-reply";

function doorsOf(services: Services): Doors {
  const { config } = services;

  function headOf({ method, url, headers }: Request): Required<RequestHead> {
    const { pathname, search } = new URL(url);
    const sent = attachedTo(headers, config).url;
    return { method, url: sent?.startsWith("/") ? sent : pathname + search, headers: Object.fromEntries(headers) };
  }

  function refuseHost({ headers }: Request): Response | undefined {
    const refusal = refusalOfHost(config, headers.get("host") ?? "");
    return refusal
      ? Response.json(errorReplyOf(refusal), { status: refusal.status, headers: COMMON_HEADERS })
      : undefined;
  }

  async function callDoor(given: Request): Promise<Response> {
    const head = headOf(given);
    const { peer } = attachedTo(given.headers, config);
    const request = new Request(peer.origin + withoutTrailingSlash(head.url), given);
    // Next drops a reply's `Content-Encoding`, and compresses the reply itself.
    request.headers.delete("accept-encoding");
    const outgoing = new HandlerReply(given);
    const returned = await DOORS[doorFor(head) ?? "thread"].fetch(request, { services, peer, outgoing });
    return outgoing.response ?? returned;
  }

  return {
    takes: (request) => doorFor(headOf(request)) !== undefined,
    serve: async (request) => refuseHost(request) ?? callDoor(request),
    refuseHost,
  };
}

/**
 * Next shows no socket to a route handler, and passes on whatever `X-Forwarded-For` the caller sent. Node announces each
 * request on this channel before Next gets it, so the caller's real address is read here.
 */
function watchRequests(services: Services, metrics: Metrics | undefined, entrance: Entrance): void {
  subscribe("http.server.request.start", (message) => {
    const { request, response, server } = message as {
      request: IncomingMessage;
      response: ServerResponse;
      server: Server;
    };
    if (request.socket.localPort !== services.config.port) return;
    entrance.server = server;
    observeRequest(services, metrics, doorFor(request) ?? "next", [request, response]);
    response.setHeader(REQUEST_ID_HEADER, request.headers[REQUEST_ID_HEADER] ?? "");
    attachPeer(request, services.config);
  });
}

await runParlour((services, metrics) => {
  // Next has set PORT to the port that it listens on.
  const entrance = { url: `http://127.0.0.1:${services.config.port}` };
  watchRequests(services, metrics, entrance);
  globalThis.parlour = { ...instanceOver(createCore(services)), doors: doorsOf(services) };
  // Next would exit on these signals without waiting for the database to close.
  process.removeAllListeners("SIGINT").removeAllListeners("SIGTERM");
  return entrance;
});
