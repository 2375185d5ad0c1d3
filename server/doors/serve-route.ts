import { z } from "zod";
import type { Caller } from "../router";
import { callerOf, JSON_TYPE, send, type Call } from "./call";
import { readFileOrFields } from "./files/file-as-body";
import {
  fieldsOfUnwantedBody,
  hasBody,
  IGNORED_HEADER,
  ignoredBy,
  ignoredHeaderOf,
  ignoredText,
  unknownParameters,
  type Ignored,
} from "./ignored";
import { prefersText, sendTagged } from "./negotiate";
import { readJson } from "./read-body";
import { idempotencyKeyOf, readHeaders, type HeaderValues } from "./read-headers";
import { readQuery, refuseMisnamed } from "./read-query";
import type { Input, Route } from "./route";
import { hasLaterMessages, partsOf, sendInParts } from "./send-in-parts";
import { unknownFields } from "./unknown-fields";
import { refuseHarmfulFields } from "./harmful-fields";

/** This uses getters, so that a handler pays only for the inputs that it reads. */
class RouteInput implements Input<Record<string, unknown>, unknown, string> {
  readonly params: Record<string, string>;
  query: Record<string, unknown> = {};
  body: unknown;
  file?: Uint8Array;
  ignored: Ignored | undefined;

  constructor(
    readonly call: Call,
    private readonly route: Route,
    readonly response: Input["response"],
  ) {
    this.params = call.req.param();
  }

  get caller(): Caller {
    return callerOf(this.call, this.response.headers);
  }

  get headers(): HeaderValues {
    return readHeaders(this.call, this.route.headers);
  }

  get idempotencyKey(): string | undefined {
    return this.route.headers?.includes("Idempotency-Key") ? idempotencyKeyOf(this.call) : undefined;
  }

  get room(): Input["room"] {
    const { headers, asOwner } = this.route;
    // People often have only the whole manage link, so that is accepted too.
    const link = headers?.includes("X-Manage-Token") ? this.call.req.header("x-manage-token") : undefined;
    const { roomId = "", manageToken = link?.split("/").findLast(Boolean) } = this.params;
    return { roomId, manageToken, asOwner };
  }
}

function sendReply(route: Route, { call, response, ignored }: RouteInput, reply: unknown): Response {
  const { status, headers } = response;
  const { asText, wantsText = prefersText, textType = "text/markdown" } = route;
  const declared = route.replies[status];
  const text =
    typeof reply === "string"
      ? reply
      : asText && wantsText(call)
        ? (ignored ? ignoredText(ignored) : "") + asText(reply)
        : undefined;
  const type =
    text === undefined ? JSON_TYPE : `${declared instanceof z.ZodType ? textType : declared?.type}; charset=utf-8`;
  const fields = ignored ? { ...(reply as object), ...ignored } : reply;
  const body = hasLaterMessages(fields) ? partsOf(fields, text) : (text ?? JSON.stringify(fields));
  if (route.tagged) return sendTagged(call, body, type);
  headers["content-type"] = type;
  if (asText) headers.vary = "Accept";
  return typeof body === "string" ? send(call, status, body, headers) : sendInParts(call, body, headers);
}

/** Reads and validates what the route declares, calls its handler, and sends what that gives. */
export function serveRoute(route: Route): (call: Call) => Promise<Response> {
  const { query, body, markdownField, misnamed, amend, unchecked } = route;
  const inQuery = markdownField && body instanceof z.ZodObject ? body : query;
  const writes = route.writes ?? route.method !== "GET";
  const status = Number(Object.keys(route.replies)[0]);
  return async (call) => {
    route.guard?.(call);
    const input = new RouteInput(call, route, { status, headers: {} });
    const fields = inQuery ? refuseMisnamed(readQuery(call.req.url, inQuery.shape), misnamed) : {};
    if (query) input.query = unchecked ? fields : query.parse(fields);
    let unknown = unknownParameters(call.req.url, inQuery?.shape, route.queryFamily);
    const contract = route.takesContract ? await readFileOrFields(call.req.raw, route) : undefined;
    input.file = contract?.file;
    if (body) {
      const sent = contract?.sent ?? (await readJson(call.req.raw, route));
      const given = markdownField ? { ...fields, ...sent } : sent;
      const amended = amend?.(call, given) ?? given;
      input.body = unchecked ? amended : body.parse(amended);
      unknown = unknown.concat(unknownFields(body, sent));
    } else if (!route.takesBytes && !contract && hasBody(call))
      unknown = unknown.concat(await fieldsOfUnwantedBody(call));
    if (writes) refuseHarmfulFields(unknown);
    const ignored = ignoredBy(route, unknown);
    // A handler may begin its reply itself, so the header is set before it runs.
    if (ignored) call.env.outgoing.setHeader(IGNORED_HEADER, ignoredHeaderOf(ignored));
    if (!route.verbatim) input.ignored = ignored;
    const reply: unknown = await route.handle(input);
    return reply instanceof Response ? reply : sendReply(route, input, reply);
  };
}
