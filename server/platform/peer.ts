import type { IncomingHttpHeaders } from "node:http";
import ipaddr from "ipaddr.js";
import type { Config } from "./config";

/** Who is calling, and the origin of the links that we hand back. */
export interface Peer {
  client: string;
  origin: string;
  /** Ties the log's lines to a reply. */
  requestId?: string;
}

export const REQUEST_ID_HEADER = "x-request-id";

/** The origin goes into shell commands that agents run, so it holds nothing that a shell would read. */
const PLAIN_HOST = /^(?:[\w.-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?$/i;

/** Our proxy appends its entry to a forwarded header. Earlier entries come from the caller, and cannot be trusted. */
function lastEntry(header: string | string[] | undefined): string | undefined {
  return header?.toString().split(",").at(-1)?.trim() || undefined;
}

/** One IPv6 subscriber holds a whole /64. */
function clientOf(address: string): string {
  if (!address.includes(":") || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? `${parsed.parts.slice(0, 4).join(":")}/64` : parsed.toString();
}

interface Arrival {
  headers: IncomingHttpHeaders;
  socket: { remoteAddress?: string; localPort?: number };
}

export function peerOf({ headers, socket }: Arrival, config: Config): Peer {
  const forwarded = (name: string): string | undefined =>
    config.trustProxy ? lastEntry(headers[`x-forwarded-${name}`]) : undefined;
  const host = forwarded("host") ?? headers.host ?? "";
  const protocol = forwarded("proto") === "https" ? "https" : "http";
  return {
    requestId: headers[REQUEST_ID_HEADER]?.toString(),
    client: clientOf(forwarded("for") ?? socket.remoteAddress ?? ""),
    origin: config.publicUrl ?? `${protocol}://${PLAIN_HOST.test(host) ? host : `localhost:${socket.localPort}`}`,
  };
}
