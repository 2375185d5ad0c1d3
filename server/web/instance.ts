import type { OpenAPIDocument } from "hono-openapi";
import type { AuthBridge } from "../accounts/auth-bridge";
import type { Refusal } from "../platform/refusal";
import type { Caller } from "../router";
import type { Api } from "./listeners";

/**
 * The running server, as pages and route handlers see it. Next has a thread of its own and bundles its own copy of
 * whatever they import, so they import only this file, and reach the services through `globalThis`.
 */
export interface Instance {
  serve(api: Api, request: Request): Promise<Response>;
  callerFor(headers: Headers): Caller;
  authBridge(headers: Headers): Promise<AuthBridge>;
  apiDocument(headers: Headers): Promise<OpenAPIDocument>;
}

declare global {
  var parlour: Instance | undefined;
}

export function instance(): Instance {
  if (!globalThis.parlour) throw new Error("Pages need Parlour's own server: run `npm start` or `npm run dev`.");
  return globalThis.parlour;
}

export type RefusalNote = Pick<Refusal, "reason" | "message" | "hint" | "details">;

/** Why a procedure said no, or null for any other error. */
export function refusalOf(error: unknown): RefusalNote | null {
  return error instanceof Error && "refusal" in error ? (error.refusal as RefusalNote) : null;
}
