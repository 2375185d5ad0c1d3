import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { DOCUMENT_LIMITS } from "../documents/limits";
import { jsonInText } from "../platform/json-text";
import { Refusal } from "../platform/refusal";
import { toRefusal } from "../platform/to-refusal";
import { errorShapeOf, type CallContext } from "../room/trpc";
import { appRouter, createCaller } from "../router";
import type { FollowInput } from "../screen/screen.inputs";
import { contextOfCall, disconnectSignalOf, endReply, type Call, type DoorBindings } from "./call";
import type { Door } from "./door";
import { readJson } from "./read-body";
import { drained, openEventStream, PING_FRAME, PING_MS } from "./write-stream";

const BASE_PATH = "/api/trpc";
const REPLY_HEADERS = {
  "cache-control": "private, no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

/** The procedures that take a document's whole text, and so a larger body than the others. */
const TAKING_DOCUMENT = ["documents.write", "documents.import", "rooms.create"].map((name) => `${BASE_PATH}/${name}`);

function refuseIfForeign({ isForeign }: CallContext): void {
  if (isForeign) throw new Refusal("foreign_origin", "Only Parlour's own pages may make this call.");
}

/** Bodies pass the same limits as at the other doors before tRPC parses them. */
async function checked(request: Request, context: CallContext): Promise<Request> {
  refuseIfForeign(context);
  if (request.method !== "POST") return request;
  const { url, method, headers, signal } = request;
  const maxBytes = TAKING_DOCUMENT.includes(new URL(url).pathname) ? DOCUMENT_LIMITS.bodyBytes : undefined;
  return new Request(url, { method, headers, signal, body: JSON.stringify(await readJson(request, { maxBytes })) });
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

/**
 * Sends a room's page its news as server-sent events. tRPC's own event stream costs several times as much for each
 * viewer. A refusal is the stream's last event.
 */
async function relayScreen(call: Call): Promise<void> {
  const { outgoing, services } = call.env;
  const ping = setInterval(() => outgoing.write(PING_FRAME), PING_MS);
  try {
    const context = contextOfCall(call);
    refuseIfForeign(context);
    // The procedure checks its input, and refuses what is not JSON as missing.
    const input = jsonInText(call.req.query("input") ?? "") as FollowInput;
    for await (const news of await createCaller(context, disconnectSignalOf(call)).screen.follow(input)) {
      if (!outgoing.write(`data: ${JSON.stringify(news)}\n\n`)) await drained(outgoing);
    }
  } catch (error) {
    outgoing.write(`event: refused\ndata: ${JSON.stringify(errorShapeOf(toRefusal(error, services.log)))}\n\n`);
  } finally {
    clearInterval(ping);
    endReply(outgoing);
  }
}

/** The door of Parlour's own pages. It declares no routes, because tRPC's router lists its procedures. */
export const trpcDoor: Door = Object.assign(new Hono<{ Bindings: DoorBindings }>(), {
  basePaths: [BASE_PATH],
  declared: [],
});
trpcDoor.use(`${BASE_PATH}/screen.follow`, (call: Call) => {
  const response = openEventStream(call, PING_FRAME);
  void relayScreen(call);
  return Promise.resolve(response);
});
trpcDoor.use(compress(), serveTrpc);
