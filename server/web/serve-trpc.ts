import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { readJson } from "../doors/read-body";
import { credentialsOf } from "../platform/credentials";
import type { Peer } from "../platform/peer";
import { Refusal } from "../platform/refusal";
import { appRouter } from "../router";
import type { Services } from "../room/services";
import type { CallContext } from "../room/trpc";

export function contextOf(services: Services, peer: Peer, headers: Headers): CallContext {
  return { services, ...peer, ...credentialsOf((name) => headers.get(name), peer.origin) };
}

/** Bodies pass the same limits as at the doors before tRPC parses them. */
async function checked(request: Request, { isForeign }: CallContext): Promise<Request> {
  if (isForeign) throw new Refusal("foreign_origin", "Only Parlour's own pages may make this call.");
  if (request.method !== "POST") return request;
  const { url, method, headers, signal } = request;
  return new Request(url, { method, headers, signal, body: JSON.stringify(await readJson(request)) });
}

export async function serveTrpc(request: Request, context: CallContext): Promise<Response> {
  const outcome = await checked(request, context).catch((error: unknown) => ({ error }));
  return fetchRequestHandler({
    endpoint: "/api/trpc",
    req: "error" in outcome ? request : outcome,
    router: appRouter,
    allowBatching: false,
    // Thrown from here, a refusal is rendered like any other.
    createContext: ({ resHeaders }): CallContext => {
      if ("error" in outcome) throw outcome.error;
      return { ...context, setCookie: (header) => resHeaders.append("set-cookie", header) };
    },
    responseMeta: () => ({ headers: { "cache-control": "private, no-store", "x-content-type-options": "nosniff" } }),
  });
}
