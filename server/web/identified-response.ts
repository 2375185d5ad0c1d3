import { ServerResponse, type OutgoingHttpHeader, type OutgoingHttpHeaders } from "node:http";
import { REQUEST_ID_HEADER } from "../platform/peer";

type HeaderList = OutgoingHttpHeaders | OutgoingHttpHeader[];

/**
 * Repeats its request's id in its head. One `setHeader` would make Node check every header twice, and keep a copy of
 * them all for as long as a stream lasts.
 */
export class IdentifiedResponse extends ServerResponse {
  override writeHead(status: number, messageOrHeaders?: string | HeaderList, headers?: HeaderList): this {
    const given = typeof messageOrHeaders === "string" ? headers : messageOrHeaders;
    const id = this.req.headers[REQUEST_ID_HEADER] ?? "";
    if (Array.isArray(given)) return super.writeHead(status, [...given, REQUEST_ID_HEADER, id]);
    return super.writeHead(status, Object.assign({ [REQUEST_ID_HEADER]: id }, given));
  }
}
