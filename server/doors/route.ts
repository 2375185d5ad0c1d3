import type { z } from "zod";
import type { Caller } from "../router";
import type { Call } from "./call";
import type { Ignored } from "./ignored";
import type { Body, BodyFormat } from "./read-body";
import type { HeaderName, HeaderValues } from "./read-headers";

/** `anyone` needs no credential beyond the URL. */
export type Credential = "anyone" | "participantToken" | "organizationToken" | "appKey";

/** By status: the schema of a JSON reply, or words for any other. With no `type`, it has no body. */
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
  /** What the call sent in vain, for a handler that streams its JSON itself. */
  ignored: Ignored | undefined;
  /** Only those that the route declares. */
  readonly headers: HeaderValues;
  readonly idempotencyKey: string | undefined;
  /** The room in the path, with what the route's mount says of its owner. */
  readonly room: { roomId: string; manageToken?: string; asOwner?: boolean };
  /** The status starts as the first of `replies`. */
  response: { status: number; headers: Record<string, string> };
}

interface Declaration<Key, Query extends z.ZodObject, Fields extends z.ZodType, Of extends Replies> extends BodyFormat {
  id: string;
  summary: string;
  description?: string;
  /** Any one of these opens it. By default anyone, or an organization's token. The procedure decides. */
  credentials?: Credential[];
  /** Refuses a call before any of it is read. */
  guard?: (call: Call) => void;
  headers?: readonly HeaderName[];
  query?: Query;
  /** Names that other doors use in the query, each with the right one. */
  misnamed?: Record<string, string>;
  /** The handler reads the parameters that begin with this. */
  queryFamily?: string;
  body?: Fields;
  example?: object;
  /** Optional headers and query fields that the example in /docs should send all the same. */
  exampleSends?: string[];
  /** Only an organization's room takes it, so /docs shows it at that address and not at the manage link. */
  needsOrganization?: true;
  /** The body is a file, which the handler streams. */
  takesBytes?: boolean;
  /** Completes the body before it is validated. */
  amend?: (call: Call, given: Body) => Body;
  /** Hands on the query and the body as they came, to code that validates them after it has checked access. */
  unchecked?: boolean;
  replies: Of;
  /** Where it is not that of its section. */
  errorReply?: z.ZodType;
  /** The reply for a caller whose `Accept` prefers text, or whom `wantsText` picks. */
  asText?: (reply: NoInfer<Json<Of>>) => string;
  wantsText?: (call: Call) => boolean;
  /** By default `text/markdown`. */
  textType?: string;
  /** The reply has a format of its own, so only a header can name what was ignored. */
  verbatim?: boolean;
  /** By default every method but GET does. A call that writes refuses a field which it would be harmful to pass over. */
  writes?: boolean;
  /** Gives an `ETag`, and takes `If-None-Match`. */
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

/** The owner's routes, under the manage link and under an organization's path. With `repeats`, anyone has them too. */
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
