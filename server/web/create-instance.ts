import type { IncomingMessage } from "node:http";
import { TRPCError } from "@trpc/server";
import { authBridgeFor } from "../accounts/auth-bridge";
import { apiDocument, DOORS } from "../doors/doors";
import { credentialsOf } from "../platform/credentials";
import { REQUEST_ID_HEADER, type Peer } from "../platform/peer";
import { isRefusal } from "../platform/refusal";
import { createCaller } from "../router";
import type { Services } from "../room/services";
import type { CallContext } from "../room/trpc";
import type { Instance } from "./instance";
import { serveTrpc } from "./serve-trpc";

const CLIENT_HEADER = "x-parlour-client";
const ORIGIN_HEADER = "x-parlour-origin";
const URL_HEADER = "x-parlour-url";

/** Next hides the socket and respells the URL, so both go along in headers, over whatever the caller sent. */
export function attachPeer({ headers, url = "" }: IncomingMessage, { client, origin }: Peer): void {
  headers[URL_HEADER] = URL.parse(url.startsWith("/") ? origin + url : url)?.href ?? origin;
  headers[CLIENT_HEADER] = client;
  headers[ORIGIN_HEADER] = origin;
  // next-auth builds its redirects from these two.
  [headers["x-forwarded-proto"], headers["x-forwarded-host"]] = origin.split("://");
}

function attachedPeer(headers: Headers): Peer {
  return {
    client: headers.get(CLIENT_HEADER) ?? "",
    origin: headers.get(ORIGIN_HEADER) ?? "",
    requestId: headers.get(REQUEST_ID_HEADER) ?? undefined,
  };
}

export function createInstance(services: Services): Instance {
  process.env.AUTH_TRUST_HOST = "true";
  const contextOf = (headers: Headers): CallContext => {
    const peer = attachedPeer(headers);
    return { ...peer, ...credentialsOf((name) => headers.get(name), peer.origin), services };
  };
  return {
    async serveDoor(door, request) {
      // A copy of the request would lose its abort signal once the original was collected.
      Object.defineProperty(request, "url", { value: request.headers.get(URL_HEADER) });
      return DOORS[door].fetch(request, { services, peer: attachedPeer(request.headers) });
    },
    trpc: (request) => serveTrpc(request, contextOf(request.headers)),
    callerFor: (headers) => createCaller(contextOf(headers)),
    authBridge: (headers) => authBridgeFor(contextOf(headers)),
    apiDocument: (headers) => apiDocument(attachedPeer(headers).origin),
    refusalOf: (error) => (error instanceof TRPCError && isRefusal(error.cause) ? error.cause : null),
  };
}
