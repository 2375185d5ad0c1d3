import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { Refusal } from "../platform/refusal";
import type { CallContext } from "../room/trpc";
import { appRouter } from "../router";
import { contextOfCall, type Call, type DoorBindings } from "./call";
import type { Door } from "./door";
import { readJson } from "./read-body";

const BASE_PATH = "/api/trpc";
const REPLY_HEADERS = {
  "cache-control": "private, no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

/** Bodies pass the same limits as at the other doors before tRPC parses them. */
async function checked(request: Request, { isForeign }: CallContext): Promise<Request> {
  if (isForeign) throw new Refusal("foreign_origin", "Only Parlour's own pages may make this call.");
  if (request.method !== "POST") return request;
  const { url, method, headers, signal } = request;
  return new Request(url, { method, headers, signal, body: JSON.stringify(await readJson(request)) });
}

async function serveTrpc(call: Call): Promise<Response> {
  const [request, context] = [call.req.raw, contextOfCall(call)];
  const outcome = await checked(request, context).catch((error: unknown) => ({ error }));
  return fetchRequestHandler({
    endpoint: BASE_PATH,
    req: "error" in outcome ? request : outcome,
    router: appRouter,
    allowBatching: false,
    // Thrown from here, a refusal is rendered like any other.
    createContext: ({ resHeaders }): CallContext => {
      if ("error" in outcome) throw outcome.error;
      return { ...context, setCookie: (header) => resHeaders.append("set-cookie", header) };
    },
    responseMeta: () => ({ headers: REPLY_HEADERS }),
  });
}

/** The door of Parlour's own pages. It declares no routes, because tRPC's router lists its procedures. */
export const trpcDoor: Door = Object.assign(new Hono<{ Bindings: DoorBindings }>(), {
  basePaths: [BASE_PATH],
  declared: [],
});
trpcDoor.use(compress(), serveTrpc);
