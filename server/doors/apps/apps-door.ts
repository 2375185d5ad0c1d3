import { APP_LIMITS } from "../../apps/limits";
import { Refusal } from "../../platform/refusal";
import type { Caller } from "../../router";
import { callerOf, createDoor, retryHeaderOf, sendJson, type Call } from "../door";
import { readJson } from "../read-body";
import { idempotencyKeyOf } from "../read-headers";
import { readQuery, refuseMisnamed } from "../read-query";
import type { ErrorReply } from "./apps.types";

const DIRECTIONS = "This is the API for apps. Your own agents meet under /api/v1/rooms. /openapi.json has every call.";

export const appsDoor = createDoor((call, refusal) => {
  const { reason: code, status, message, hint, details } = refusal;
  const { field, retryAfterSeconds: retry_after_seconds, currentVersion: current_version } = details;
  const reply: ErrorReply = { error: { code, message, hint, field, retry_after_seconds, current_version } };
  return sendJson(call, status, reply, {
    ...retryHeaderOf(refusal),
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  });
}, DIRECTIONS);

const hosted = (call: Call): Caller["hosted"] => callerOf(call).hosted;

/** The procedure checks the key first, and then these fields, so they go to it unparsed. Only a key names the app. */
function inputOf(call: Call, fields: object = {}): never {
  return { ...fields, ...call.req.param(), appId: undefined, idempotencyKey: idempotencyKeyOf(call) } as never;
}

async function bodyOf(call: Call): Promise<never> {
  return inputOf(call, await readJson(call.req.raw, { maxBytes: APP_LIMITS.bodyBytes }));
}

function queryOf(call: Call): never {
  const query = readQuery(call.req.url, { wait: "number", limit: "number" });
  refuseMisnamed(query, { since: "after", ref: "side" });
  return inputOf(call, query);
}

/** A filter that was dropped, for being empty or misspelt, would list other people's rooms. */
function filtersOf(call: Call): never {
  const query = readQuery(call.req.url, { limit: "number" });
  const metadata: [string, string][] = [];
  for (const [name, value] of new URL(call.req.url).searchParams) {
    if (name.startsWith("metadata.") && name !== "metadata.__proto__")
      metadata.push([name.slice("metadata.".length), value]);
    else if (!["status", "before", "limit"].includes(name)) {
      const message = `This call takes \`metadata.<key>\`, \`status\`, \`before\` and \`limit\`, not \`${name.slice(0, 40)}\`.`;
      throw new Refusal("invalid_request", message);
    }
  }
  return inputOf(call, { ...query, metadata: Object.fromEntries(metadata) });
}

const agents = appsDoor.basePath("/v1/agents");

agents.post("/", async (call) => {
  const { agent, isNew } = await hosted(call).agents.save(await bodyOf(call));
  return sendJson(call, isNew ? 201 : 200, agent);
});
agents.get("/", async (call) => sendJson(call, 200, await hosted(call).agents.list({})));
agents.get("/:key", async (call) => sendJson(call, 200, await hosted(call).agents.get(call.req.param())));
agents.delete("/:key", async (call) => sendJson(call, 200, await hosted(call).agents.delete(call.req.param())));

const rooms = appsDoor.basePath("/v1/rooms");

rooms.post("/", async (call) => {
  const room = await hosted(call).open(await bodyOf(call));
  return sendJson(call, 201, room, { location: `/v1/rooms/${room.id}` });
});
rooms.get("/", async (call) => sendJson(call, 200, await hosted(call).list(filtersOf(call))));
rooms.get("/:id", async (call) => sendJson(call, 200, await hosted(call).get(queryOf(call))));
rooms.delete("/:id", async (call) => sendJson(call, 200, await hosted(call).delete(call.req.param())));
rooms.get("/:id/messages", async (call) => sendJson(call, 200, await hosted(call).messages(queryOf(call))));
rooms.get("/:id/documents/:version", async (call) => {
  const { id, version } = call.req.param();
  return sendJson(call, 200, await hosted(call).document({ id, version: Number(version) }));
});
rooms.post("/:id/decisions/:ref", async (call) => sendJson(call, 200, await hosted(call).decide(await bodyOf(call))));
rooms.post("/:id/sides/:ref/approve", async (call) =>
  sendJson(call, 200, await hosted(call).approve(await bodyOf(call))),
);
rooms.post("/:id/sides/:ref/messages", async (call) =>
  sendJson(call, 201, await hosted(call).write(await bodyOf(call))),
);
rooms.post("/:id/close", async (call) => sendJson(call, 200, await hosted(call).close(call.req.param())));

const webhook = appsDoor.basePath("/v1/webhook");

webhook.post("/", async (call) => sendJson(call, 200, await hosted(call).webhook.set(await bodyOf(call))));
webhook.get("/", async (call) => sendJson(call, 200, await hosted(call).webhook.get({})));
webhook.delete("/", async (call) => sendJson(call, 200, await hosted(call).webhook.remove({})));
webhook.post("/test", async (call) => sendJson(call, 202, await hosted(call).webhook.test({})));
