import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { DOORS, type DoorName } from "../doors/doors";
import type { Peer } from "../platform/peer";
import type { Services } from "../room/services";
import { contextOf, serveTrpc } from "./serve-trpc";

/** What answers a call that is not for a page. */
export type Api = DoorName | "trpc";

/** The APIs as listeners, for a server that learns who is calling by `peerOf`. */
export function listenersOf(
  services: Services,
  peerOf: (incoming: IncomingMessage, request: Request) => Peer,
): (api: Api) => RequestListener {
  const listenerOf = (api: Api): ReturnType<typeof getRequestListener> =>
    getRequestListener(
      (request, { incoming, outgoing }) => {
        const peer = peerOf(incoming as IncomingMessage, request);
        if (api === "trpc") return serveTrpc(request, contextOf(services, peer, request.headers));
        return DOORS[api].fetch(request, { services, peer, outgoing: outgoing as ServerResponse });
      },
      { overrideGlobalObjects: false },
    );
  const listeners: Partial<Record<Api, ReturnType<typeof listenerOf>>> = {};
  return (api) => (request, response) => void (listeners[api] ??= listenerOf(api))(request, response);
}
