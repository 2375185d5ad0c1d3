import type { OpenAPIDocument } from "hono-openapi";
import type { AuthBridge } from "../accounts/auth-bridge";
import type { Refusal } from "../platform/refusal";
import type { Caller } from "../router";

/** The doors, as `proxy.ts` and the route handlers see them. */
export interface Doors {
  /** Whether a door serves this request, and no page. */
  takes(request: Request): boolean;
  serve(request: Request): Promise<Response>;
  /** The reply to a request under a name that is not in `ALLOWED_HOSTS`. */
  refuseHost(request: Request): Response | undefined;
}

/**
 * The running server, as pages and route handlers see it. Next bundles its own copy of whatever they import, so they
 * import only this file, and reach the services through `globalThis`.
 */
export interface Instance {
  /** Only under `next start` and `next dev`. Parlour's own server checks hosts and calls the doors before Next. */
  doors?: Doors;
  callerFor(headers: Headers): Caller;
  authBridge(headers: Headers): Promise<AuthBridge>;
  apiDocument(headers: Headers): Promise<OpenAPIDocument>;
}

declare global {
  var parlour: Instance | undefined;
}

export function instance(): Instance {
  if (!globalThis.parlour) throw new Error("Parlour has not started, so no page can be served.");
  return globalThis.parlour;
}

/** The route handler of every door. */
export async function serveDoor(request: Request): Promise<Response> {
  return (await instance().doors?.serve(request)) ?? new Response("There is no such route.\n", { status: 404 });
}

export type RefusalNote = Pick<Refusal, "reason" | "message" | "hint" | "details">;

/** Why a procedure said no, or null for any other error. */
export function refusalOf(error: unknown): RefusalNote | null {
  return error instanceof Error && "refusal" in error ? (error.refusal as RefusalNote) : null;
}
