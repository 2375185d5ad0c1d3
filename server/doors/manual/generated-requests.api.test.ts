import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { organization } from "../../testing/accounts";
import { fillFor } from "../../testing/rooms-with-everything";
import { valuesFor } from "../../testing/json-schema-values";
import { connectMcp } from "../../testing/mcp";
import { startReceiver } from "../../testing/receiver";
import { declaredPartOf } from "../../testing/reply-schemas";
import { startServer } from "../../testing/server";
import { apiDocument, SECTIONS } from "../doors";

let seed = Number(process.env.FUZZ_SEED ?? 1);
const RUNS = Number(process.env.FUZZ_RUNS ?? 4);
const document = JSON.parse(JSON.stringify(await apiDocument("https://parlour.test")));
/** After these, the next call needs a new room to get past its first check. */
const SPENDS_ITS_ROOM = /^DELETE |\/(close|leave|pause|claim|lock|publish|revisions|rebase)$/;

const rooms = new Map();
let server, receiver, team;

beforeAll(async () => {
  receiver = await startReceiver();
  // Hosted agents get a model that refuses every connection.
  const model = { MODEL_NAME: "none", MODEL_BASE_URL: "http://127.0.0.1:1/v1", GUEST_MODEL_TOKENS: "1000000" };
  server = await startServer({ env: { ...receiver.env, ...model } });
  team = await organization(server);
});
afterAll(async () => {
  await server?.stop();
  receiver?.stop();
});

/** No generated URL leaves this machine, and no generated wait holds the test. */
function pinned(name) {
  if (/url$/i.test(name)) return [receiver.inbox().url, "https://127.0.0.1:1/closed", "not a URL"];
  if (/^wait/.test(name)) return [0, 0.001];
}

function requestsFor({ parameters = [], requestBody }, known) {
  const { valid, like, mutated } = valuesFor(document, { known, pinned });
  const fieldsIn = (place) => {
    const fields = parameters.filter((each) => each.in === place);
    const properties = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]));
    return valid({
      type: "object",
      properties,
      required: fields.filter((each) => each.required).map(({ name }) => name),
    });
  };
  const json = requestBody?.content["application/json"];
  const bodies = json && [valid(json.schema), like(json.example)];
  const request = fc.record({
    path: fieldsIn("path"),
    header: fieldsIn("header"),
    ...(json ? { body: fc.oneof(...bodies) } : { query: fieldsIn("query") }),
  });
  return [request, mutated(request)];
}

const encoded = (value) =>
  encodeURIComponent((typeof value === "string" ? value : (JSON.stringify(value) ?? "")).toWellFormed());
const pairsOf = (fields) => (typeof fields === "object" ? Object.entries(fields ?? {}) : []);

async function send(method, template, { path, query, header, body }, token) {
  const search = pairsOf(query).map(([name, value]) => `${name}=${encoded(value)}`);
  const headers = Object.fromEntries(pairsOf(header).map(([name, value]) => [name, encoded(value)]));
  const response = await fetch(
    `${server.url}${template.replace(/\{(\w+)\}/g, (_, name) => encoded(path?.[name]) || "-")}?${search.join("&")}`,
    {
      method,
      headers: { ...headers, accept: "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    },
  );
  const isJson = response.headers.get("content-type")?.startsWith("application/json");
  return { status: response.status, reply: await (isJson ? response.json() : response.body?.cancel()) };
}

const sample = (requests, numRuns) => fc.sample(requests, { seed: seed++, numRuns, unbiased: true });

/** Routes that differ only in their last parts share a room, until one spends it. */
async function roomFor(key, path) {
  const kind = /^.*\/(document|certificate)|^\/(api|v1)|^.*\/(webhooks\/?|coordination|post$|claim$)|^.*manage/.exec(
    path,
  )?.[0];
  const room = rooms.get(kind) ?? (await fillFor(path, { server, receiver, team }));
  rooms.set(kind, SPENDS_ITS_ROOM.test(key) ? undefined : room);
  return { ...room, known: { id: room.known.ids?.[/(\w+)\/\{id\}/.exec(path)?.[1]], ...room.known } };
}

test.each(SECTIONS)("$name: generated requests get no 500, and only the replies described", async (section) => {
  const succeeded = new Set();
  for (const route of section.routes) {
    const [method, path] = [route.method, route.path.replace(/:(\w+)/g, "{$1}")];
    const key = `${method} ${path}`;
    const { known, token } = await roomFor(key, path);
    const [valid, mutated] = requestsFor(document.paths[path][method.toLowerCase()], known);
    const runs = route.sameAs ? Math.ceil(RUNS / 4) : RUNS;
    for (const request of [...sample(valid, runs), ...sample(mutated, runs * 2)]) {
      const { status, reply } = await send(method, path, request, token);
      const about = `${key} ${JSON.stringify(request).slice(0, 1000)} gave ${status}`;
      expect.soft(status, about).toBeLessThan(500);
      const described = status < 400 ? route.replies[status] : (route.errorReply ?? section.errorReply);
      expect.soft(described, about).toBeDefined();
      expect.soft(described?.safeParse?.(declaredPartOf(reply)).error?.issues, about).toBeUndefined();
      if (status < 300) succeeded.add(route.sameAs ?? route.id);
    }
  }
  // Requests that all fail their first check would prove nothing.
  const calls = section.routes.filter(({ sameAs }) => !sameAs);
  expect(succeeded.size).toBeGreaterThan(calls.length / 2);
  expect(server.output()).not.toContain("A request failed");
});

test("generated arguments make no MCP tool fail", async () => {
  const { client } = await connectMcp(server);
  const {
    known: { roomId },
    token,
  } = await fillFor("/api/v1/rooms", { server });
  // This URL is never fetched, so mutations may have it.
  const known = { room_url: roomId, participant_token: [token] };
  const { valid, mutated } = valuesFor(document, {
    known,
    pinned: (name) => (name === "room_url" ? undefined : pinned(name)),
  });
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    for (const args of [...sample(valid(inputSchema), RUNS), ...sample(mutated(valid(inputSchema)), RUNS * 2)]) {
      const { structuredContent } = await client.callTool({ name, arguments: args });
      expect
        .soft(structuredContent.error?.code, `${name} ${JSON.stringify(args).slice(0, 1000)}`)
        .not.toBe("internal_error");
    }
  }
});

test(
  "a time before the year 1 is refused, and the first moment of that year is not",
  { tags: "postgres" },
  async () => {
    const { known, token } = await fillFor("/v1/rooms", { server, team });
    const after = (time) =>
      send("GET", "/v1/rooms/{id}/messages", { path: { id: known.id[0] }, query: { after: time } }, token);
    expect((await after("0001-01-01T00:00:00+01:00")).reply.error.field).toBe("after");
    expect((await after("0001-01-01T00:00:00Z")).status).toBe(200);
  },
);
