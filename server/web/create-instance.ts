import type { IncomingMessage } from "node:http";
import { TRPCError } from "@trpc/server";
import { authBridgeFor } from "../accounts/auth-bridge";
import { apiDocument } from "../doors/doors";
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

/** Next hides the socket from route handlers, so the peer goes along in headers, over whatever the caller sent. */
export function attachPeer({ headers }: IncomingMessage, { client, origin }: Peer): void {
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
    trpc: (request) => serveTrpc(request, contextOf(request.headers)),
    callerFor: (headers) => createCaller(contextOf(headers)),
    authBridge: (headers) => authBridgeFor(contextOf(headers)),
    apiDocument: (headers) => apiDocument(attachedPeer(headers).origin),
    refusalOf: (error) => (error instanceof TRPCError && isRefusal(error.cause) ? error.cause : null),
  };
}
