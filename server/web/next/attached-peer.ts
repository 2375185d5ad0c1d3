import type { IncomingMessage } from "node:http";
import { REQUEST_ID_HEADER, type Peer } from "../../platform/peer";

const CLIENT_HEADER = "x-parlour-client";
const ORIGIN_HEADER = "x-parlour-origin";
export const URL_HEADER = "x-parlour-url";

/** Next hides the socket and respells the URL, so both go along in headers, over whatever the caller sent. */
export function attachPeer({ headers, url = "" }: IncomingMessage, { client, origin }: Peer): void {
  headers[URL_HEADER] = URL.parse(url.startsWith("/") ? origin + url : url)?.href ?? origin;
  headers[CLIENT_HEADER] = client;
  headers[ORIGIN_HEADER] = origin;
  // next-auth builds its redirects from these two.
  [headers["x-forwarded-proto"], headers["x-forwarded-host"]] = origin.split("://");
}

export function attachedPeer(headers: Headers): Peer {
  return {
    client: headers.get(CLIENT_HEADER) ?? "",
    origin: headers.get(ORIGIN_HEADER) ?? "",
    requestId: headers.get(REQUEST_ID_HEADER) ?? undefined,
  };
}
