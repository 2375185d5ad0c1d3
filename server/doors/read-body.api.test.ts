import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { connect } from "node:net";
import { json, text } from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { get, ok, outcome, post, request } from "../testing/http";
import { pair, useSharedServer } from "../testing/rooms";

const server = useSharedServer();

describe.each([
  ["messages", "content", (body) => body.posted.content],
  ["join", "displayName", (body) => body.participant.displayName],
])("a body sent to /%s", (path, field, valueOf) => {
  async function target() {
    const { room, a } = await pair(server, { maxParticipants: 3 });
    return { url: `${room.api}/${path}`, token: a.token };
  }
  async function send(body, type, encoding) {
    const { url, token } = await target();
    const headers = { ...(type && { "content-type": type }), ...(encoding && { "content-encoding": encoding }) };
    return request("POST", url, { body, token, headers });
  }
  const valid = Buffer.from(`{\r\n"${field}": "é+%20&="\r\n}\r\n`);

  test.each([
    "application/json",
    "Application/JSON; charset=UTF-8",
    "text/plain",
    "application/x-www-form-urlencoded",
    null,
  ])("is JSON when labelled %s", async (type) => expect(valueOf(await ok(send(valid, type)))).toBe("é+%20&="));

  test("may start with a byte order mark, or come in chunks", async () => {
    expect(valueOf(await ok(send(Buffer.concat([Buffer.from("\ufeff"), valid]))))).toBe("é+%20&=");
    expect(valueOf(await ok(send(ReadableStream.from([...valid].map((byte) => Buffer.of(byte))))))).toBe("é+%20&=");
  });

  test("may be gzipped or deflated", async () => {
    expect(valueOf(await ok(send(gzipSync(valid), null, "GZIP")))).toBe("é+%20&=");
    expect(valueOf(await ok(send(deflateSync(valid), null, "deflate")))).toBe("é+%20&=");
  });

  test.each([
    [415, "the Content-Encoding br", brotliCompressSync(valid), "br"],
    [415, "is gzipped", gzipSync(valid), undefined],
    [400, "not whole gzip data", gzipSync(valid).subarray(0, -9), "gzip"],
    [413, "at most", gzipSync(JSON.stringify({ [field]: "x", extra: "y".repeat(73 * 1024) })), "gzip"],
    [413, "at most", gzipSync(Buffer.alloc(20_000_000, " ")), "gzip"],
  ])("gets %i and “%s” for how it is packed, %#", async (status, words, body, encoding) => {
    const reply = await send(body, null, encoding);
    expect([reply.status, reply.body.error.message]).toEqual([status, expect.stringContaining(words)]);
  });

  test.each([
    ["415 unsupported_media_type", valid, "application/xml"],
    ["400 invalid_utf8", Buffer.from(`{"${field}":"é"}`, "latin1")],
    ["400 invalid_json", `{${field}: unquoted}`],
    ["400 invalid_request", "[]"],
    ["400 invalid_request", ""],
    ["400 too_deep", `{"${field}":"x","extra":${"[".repeat(20_000)}`],
    ["413 body_too_large", JSON.stringify({ [field]: "x", extra: "y".repeat(73 * 1024) })],
  ])("gets %s, %#", async (expected, body, type) => {
    expect(await outcome(send(body, type))).toBe(expected);
  });

  test.each([{ "content-length": "100000000" }, { "transfer-encoding": "chunked" }])(
    "is refused before it has all arrived, %j",
    async (headers) => {
      const sending = httpRequest((await target()).url, { method: "POST", headers }).on("error", () => {});
      sending.write("x".repeat(600 * 1024));
      const [response] = await once(sending, "response");
      expect([response.statusCode, (await json(response)).error.code]).toEqual([413, "body_too_large"]);
      sending.destroy();
    },
  );
});

test("escapes and brackets inside text count for nothing", async () => {
  const { room, a } = await pair(server);
  const send = (content) =>
    ok(request("POST", `${room.api}/messages`, { body: `{"content":"${content}"}`, token: a.token }));
  expect((await send("\\ud83c\\udf89".repeat(8000))).posted.content).toBe("🎉".repeat(8000));
  expect((await send('\\"[{'.repeat(100))).posted.content).toBe('"[{'.repeat(100));
});

test("any origin may call, with a token in any letter case of the scheme", async () => {
  const { room, a } = await pair(server);
  for (const url of [`${room.api}/join`, `${room.api}/messages`, room.url]) {
    const { status, headers } = await request("OPTIONS", url, { headers: { origin: "https://app.example" } });
    expect([status, headers.get("access-control-allow-origin")]).toEqual([204, "*"]);
    expect(headers.get("access-control-allow-headers")).toContain("authorization");
  }
  const headers = { authorization: `bearer  ${a.token}`, origin: "https://app.example" };
  expect(await outcome(get(`${room.api}/me`, { headers }))).toBe("200");
});

test("a call at the wrong path, or with the wrong method, is shown the nearest right one", async () => {
  const { room } = await pair(server);
  for (const [method, url, hint] of [
    ["GET", `${room.api}/join`, "This path has POST /api/v1/rooms/{roomId}/join."],
    ["GET", `${room.api}/coordination`, "Coordination and exports are under /{roomId}."],
    ["POST", `${room.url}/join`, "Joining and voting are under /api/v1/rooms/{roomId}."],
    ["POST", `${room.url}/coordination/publish`, "There is POST /manage/{roomId}/{manageToken}/coordination/publish,"],
    ["POST", `${room.manageUrl}/claim`, "There is POST /{roomId}/claim."],
    ["PUT", `${room.url}/webhooks/1`, "This path has PATCH /{roomId}/webhooks/{webhookId}, DELETE"],
    ["PUT", `${server.url}/v1/agents`, "This path has POST /v1/agents, GET /v1/agents."],
  ]) {
    const { status, body } = await request(method, url);
    expect([status, body.error.hint]).toEqual([404, expect.stringContaining(hint)]);
  }
});

test("a cursor or a wait under another door's name is refused, not passed over", async () => {
  const { room, a } = await pair(server);
  const waited = await post(`${room.api}/messages`, { content: "Hi", wait: 5 }, { token: a.token });
  expect(waited.body.error.message).toBe("This call takes `waitForReply`, not `wait`.");
  const paged = await get(`${room.url}/coordination/proposals?cursor=1`);
  expect(paged.body.error.message).toBe("This call takes `after`, not `cursor`.");
});

describe("below the doors", () => {
  const raw = (lines) => text(connect(new URL(server.url).port, "127.0.0.1").end(`${lines.join("\r\n")}\r\n\r\n`));

  test("a URL that is not percent-encoded is told so", async () => {
    expect(await raw(["GET /?author=支付 HTTP/1.1", "Host: localhost"])).toMatch(/^HTTP\/1.1 400 .*Percent-encode/s);
  });

  test("an offer to upgrade to HTTP/2 is passed over", async () => {
    const headers = { connection: "Upgrade", upgrade: "h2c" };
    const [response] = await once(
      httpRequest(`${server.url}/`, { method: "POST", headers }).end('{"author":"A","content":"Hi"}'),
      "response",
    );
    expect([response.statusCode, (await json(response)).latest_message]).toEqual([201, 1]);
  });

  test("the pages' own calls take a long contract, and nothing else of that size", async () => {
    const post = async (procedure, body, token = "") => {
      const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
      const request = { method: "POST", headers, body: JSON.stringify(body) };
      const { result, error } = await (await fetch(`${server.url}/api/trpc/${procedure}`, request)).json();
      return result?.data ?? error.data.reason;
    };
    const text = "条".repeat(200_000);
    const { roomId } = await post("rooms.create", { name: "Long" });
    const { participantToken: token } = await post("rooms.join", { roomId, displayName: "A" });
    expect(await post("documents.write", { roomId, baseVersion: 0, text }, token)).toMatchObject({ version: 1 });
    expect(await post("messages.post", { roomId, content: text }, token)).toBe("body_too_large");
  });

  test("the pages' own calls refuse another site", async () => {
    const create = (headers) =>
      fetch(`${server.url}/api/trpc/rooms.create`, {
        method: "POST",
        body: '{"name":"x"}',
        headers: { "content-type": "application/json", ...headers },
      });
    expect((await create({ origin: server.url })).status).toBe(200);
    const refused = await create({ origin: "https://other.example" });
    expect([refused.status, (await refused.json()).error.data.reason]).toEqual([403, "foreign_origin"]);
  });
});
