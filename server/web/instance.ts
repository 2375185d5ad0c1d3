import type { OpenAPIDocument } from "hono-openapi";
import type { AuthBridge } from "../accounts/auth-bridge";
import type { DoorName } from "../doors/doors";
import type { Reason } from "../platform/refusal";
import type { Caller } from "../router";

/**
 * The running server, as pages and route handlers see it. Next bundles its own copy of whatever they import, so they
 * import only this file and reach the one real set of services through `globalThis`.
 */
export interface Instance {
  serveDoor(door: DoorName, request: Request): Promise<Response>;
  trpc(request: Request): Promise<Response>;
  callerFor(headers: Headers): Caller;
  authBridge(headers: Headers): AuthBridge;
  apiDocument(headers: Headers): Promise<OpenAPIDocument>;
  refusalOf(error: unknown): { reason: Reason; message: string; hint: string } | null;
}

declare global {
  var parlour: Instance | undefined;
}

export function instance(): Instance {
  if (!globalThis.parlour) throw new Error("Pages need Parlour's own server: run `npm start` or `npm run dev`.");
  return globalThis.parlour;
}
