import type { z } from "zod";
import type { Caller } from "../router";
import type { Call } from "./call";
import type { Ignored } from "./ignored";
import type { Body, BodyFormat } from "./read-body";
import type { HeaderName, HeaderValues } from "./read-headers";

/** `anyone` needs no credential beyond the URL. */
export type Credential = "anyone" | "participantToken" | "organizationToken" | "appKey";

/** For each status, the schema of a JSON reply or a description of any other. A reply with no `type` has no body. */
type Replies = Record<number, z.ZodType | { description: string; type?: string }>;
type Json<Of extends Replies> = z.output<Extract<Of[keyof Of], z.ZodType>>;
type Answer<Of extends Replies> = Json<Of> | Response | (Of[keyof Of] extends z.ZodType ? never : string);

type ParameterIn<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParameterIn<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** What a handler is given. */
export interface Input<Query = unknown, Fields = unknown, Parameter extends string = never> {
  call: Call;
  readonly caller: Caller;
  params: Record<Parameter, string>;
  query: Query;
  body: Fields;
  /** The body, if the route takes a contract's file and one was sent. */
  file?: Uint8Array;
  /** The fields that were sent and ignored, for a handler that streams its own JSON. */
  ignored: Ignored | undefined;
  /** Only those that the route declares. */
  readonly headers: HeaderValues;
  readonly idempotencyKey: string | undefined;
  /** The room in the path, with the manage token and `asOwner` if the route is an owner's. */
  readonly room: { roomId: string; manageToken?: string; asOwner?: boolean };
  /** The status starts as the first of `replies`. */
  response: { status: number; headers: Record<string, string> };
}

interface Declaration<Key, Query extends z.ZodObject, Fields extends z.ZodType, Of extends Replies> extends BodyFormat {
  id: string;
  summary: string;
  description?: string;
  /** The credentials to list in the docs, by default anyone or an organization's token. The procedure checks access. */
  credentials?: Credential[];
  /** Refuses a call before any of it is read. */
  guard?: (call: Call) => void;
  headers?: readonly HeaderName[];
  query?: Query;
  /** Maps names that other doors use in the query to this route's names. */
  misnamed?: Record<string, string>;
  /** Query parameters with this prefix are read by the handler, so they are not reported as unknown. */
  queryFamily?: string;
  body?: Fields;
  example?: object;
  /** Optional headers and query fields that the example in /docs should send all the same. */
  exampleSends?: string[];
  /** The route needs an organization's room, so /docs shows it under that path and not under the manage link. */
  needsOrganization?: true;
  /** A browser gets a page at this path, and only other callers reach the handler. */
  hasPage?: true;
  /** The body is a file. The handler asks for it and streams it, and it may take longer to arrive than other bodies. */
  takesBytes?: boolean;
  /** The body is a contract's file, which the handler gets whole. With a `markdownField`, it may be JSON instead. */
  takesContract?: boolean;
  /** Completes the body before it is validated. */
  amend?: (call: Call, given: Body) => Body;
  /** Skips validation here, for a procedure that checks access first and validates afterwards. */
  unchecked?: boolean;
  replies: Of;
  /** Overrides the section's error schema. */
  errorReply?: z.ZodType;
  /** The reply for a caller whose `Accept` prefers text, or whom `wantsText` picks. */
  asText?: (reply: NoInfer<Json<Of>>) => string;
  wantsText?: (call: Call) => boolean;
  /** By default `text/markdown`. */
  textType?: string;
  /** The reply has a format of its own, so only a header can name what was ignored. */
  verbatim?: boolean;
  /** Whether the route changes anything, and so refuses harmful unknown fields. The default is true except for GET. */
  writes?: boolean;
  /** The reply has an `ETag`, and the route accepts `If-None-Match`. */
  tagged?: boolean;
  handle: (
    input: Input<z.output<Query>, z.output<Fields>, ParameterIn<Key>>,
  ) => NoInfer<Answer<Of> | Promise<Answer<Of>>>;
}

export interface Route extends Declaration<string, z.ZodObject, z.ZodType, Record<number, Replies[number]>> {
  method: string;
  path: string;
  asOwner?: boolean;
  /** The id of the route that this one repeats at another path. */
  sameAs?: string;
}

/** A chapter of the API reference. */
export interface Section {
  name: string;
  description: string;
  errorReply: z.ZodType;
  routes: Route[];
}

/** The one declaration of a route, from which come its validation, its handler's types and its OpenAPI operation. */
export function route<
  Key extends `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`,
  Query extends z.ZodObject,
  Fields extends z.ZodType,
  Of extends Replies,
>(key: Key, declaration: Declaration<Key, Query, Fields, Of>): Route {
  const [method = "", path = ""] = key.split(" ");
  return { ...declaration, method, path } as Route;
}

/** The routes, mounted at `base`. */
export function under(base: string, routes: Route[], change?: (route: Route) => Partial<Route>): Route[] {
  return routes.map((each) => ({ ...each, path: base + each.path.replace(/^\/$/, ""), ...change?.(each) }));
}

export const withManageToken = ({ headers = [] }: Route): Partial<Route> => ({
  headers: [...headers, "X-Manage-Token"],
});

/** Mounts routes under the manage link and under an organization's path. `repeats` means that they are public too. */
export function forOwners(base: string, routes: Route[], { repeats = false } = {}): Route[] {
  return [
    ...under(`/manage/:roomId/:manageToken${base}`, routes, ({ id, needsOrganization }) => ({
      asOwner: true,
      credentials: ["anyone"],
      ...(needsOrganization && { sameAs: `${id}AsOrganization` }),
      ...(repeats && { id: `${id}AsOwner`, sameAs: id }),
    })),
    ...under(`/:roomId/manage${base}`, routes, (each) => ({
      ...withManageToken(each),
      asOwner: true,
      credentials: ["organizationToken"],
      id: `${each.id}AsOrganization`,
      sameAs: each.needsOrganization ? undefined : each.id,
    })),
  ];
}
