import { request, type ClientRequest, type IncomingHttpHeaders, type RequestOptions } from "node:http";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { HEADER_BYTES, PortSocket } from "./port-socket";

/** Without the headers that speak of one connection, and not of the request or its reply. */
export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const { connection, "keep-alive": keepAlive, expect, upgrade, ...rest } = headers;
  return rest;
}

/** Begins a request to another thread. `connect` hands that thread its end of the connection. */
export function requestThrough(connect: (port: MessagePort) => void, options: RequestOptions): ClientRequest {
  const { port1, port2 } = new MessageChannel();
  const begun = request({ ...options, maxHeaderSize: HEADER_BYTES, createConnection: () => new PortSocket(port1) });
  connect(port2);
  return begun;
}
