import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Config } from "../../platform/config";
import { peerOf, type Peer } from "../../platform/peer";

/** No caller can know this name, so none can send the header itself. */
const HEADER = `x-parlour-${randomUUID()}`;

interface Attached {
  peer: Peer;
  /** The path and query as they were sent. */
  url?: string;
}

/** Next hides the socket and respells the URL, so what we need of both goes along in a header. */
export function attachPeer(request: IncomingMessage, config: Config): void {
  const attached: Attached = { peer: peerOf(request, config), url: request.url };
  request.headers[HEADER] = JSON.stringify(attached);
  // next-auth builds its redirects from these two.
  [request.headers["x-forwarded-proto"], request.headers["x-forwarded-host"]] = attached.peer.origin.split("://");
}

/** `next start` listens a moment before it loads Parlour. Callers in that moment count as one, with no address. */
export function attachedTo(headers: Headers, config: Config): Attached {
  const attached = headers.get(HEADER);
  if (attached) return JSON.parse(attached) as Attached;
  return { peer: peerOf({ headers: Object.fromEntries(headers), socket: { localPort: config.port } }, config) };
}
