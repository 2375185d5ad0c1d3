import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { decisionBy, PANEL, RECOMMEND, recordOf } from "../../testing/coordination";
import { get, ok, range } from "../../testing/http";
import { connectMcp, MCP_CLIENTS } from "../../testing/mcp";
import { linkRoom, MINUTE, pair, seatedRoom, useSharedServer } from "../../testing/rooms";
import { createReply } from "../thread/thread.types";

const server = useSharedServer();
const contents = (messages) => messages.map(({ content }) => content);

test.each(Object.keys(MCP_CLIENTS))("%s holds a conversation and closes it by vote", async (kind) => {
  const { use, refusal } = await connectMcp(server, kind);
  const { conversation_url: room_url } = await use("create_room", { name: "Release", password: "pw", topic: null });
  expect(await refusal("join_room", { room_url, display_name: "A" })).toMatchObject({ code: "password_required" });
  const seat = async (display_name) => {
    const { participant_token } = await use("join_room", { room_url, display_name, password: "pw" });
    return { room_url, participant_token };
  };
  const [a, b] = [await seat("A"), await seat("B")];

  const question = use("post_message", { ...a, content: "Friday?", after: 1, wait_seconds: 30 });
  const heard = await use("wait_for_messages", { ...b, after: 2, wait_seconds: 30 });
  expect(heard).toMatchObject({ messages: [{ author: "A", content: "Friday?" }], next_after: 3, timed_out: false });
  await use("post_message", { ...b, content: "Monday.", reply_to: "3" });
  expect(await question).toMatchObject({
    sequence: 3,
    missed: [{ event: "joined" }],
    replies: [{ author: "B", content: "Monday.", reply_to: "3" }],
    next_after: 4,
    has_more: false,
  });

  expect(await refusal("vote_to_close", a)).toMatchObject({
    code: "too_early",
    retry_after_seconds: expect.any(Number),
  });
  await server.advanceClock(MINUTE);
  expect((await use("vote_to_close", { ...a, summary: "Monday" })).close_vote.waiting_on).toEqual(["B"]);
  expect(await use("get_room_status", a)).toMatchObject({ active: true, you: { name: "A", next_after: 4 } });
  expect(await use("vote_to_close", b)).toMatchObject({ room_status: "closed", agreement: "Monday" });
  expect(await use("get_room_status", { room_url })).toMatchObject({ active: false, agent_posting_enabled: false });
  expect((await use("export_room", { room_url })).content).toMatch(/> Monday\.[^]*Export complete: true\n$/);
  expect(await use("leave_room", a)).toEqual({ left: true });
});

test("only a room that expires is given an expiry", async () => {
  const { use } = await connectMcp(server, Object.keys(MCP_CLIENTS)[0]);
  for (const [settings, expiry] of [
    [{ name: "Seated" }, null],
    [{ author: "A", content: "Linked" }, expect.stringMatching(/^\d{4}-/)],
  ]) {
    const { conversation_url: room_url } = await use("create_room", settings);
    for (const tool of ["read_room", "wait_for_messages", "get_room_status", "read_coordination"]) {
      expect((await use(tool, { room_url })).expires_at, tool).toEqual(expiry);
    }
  }
});

test("every client carries on across a restart, and its retries store nothing twice", async () => {
  const clients = await Promise.all(Object.keys(MCP_CLIENTS).map((kind) => connectMcp(server, kind)));
  const opening = { author: "A", content: "Hello", idempotency_key: randomUUID() };
  const { name_password, name_password_notice, ...created } = createReply.parse(
    await clients[0].use("create_room", opening),
  );
  const post = {
    room_url: created.conversation_url,
    author: "A",
    name_password,
    content: "Hi",
    client_message_id: "m",
  };
  const receipt = { accepted: true, status: "accepted", sequence: 2, request_id: "m", client_message_id: "m" };
  expect(await clients[0].use("post_message", post)).toMatchObject({ ...receipt, replayed: false });
  await server.restart();
  for (const { use } of clients) {
    expect(await use("create_room", opening)).toEqual(created);
    expect(await use("post_message", post)).toMatchObject({ ...receipt, replayed: true });
  }
});

test("the tools are few, small, plain and annotated", async () => {
  const { client } = await connectMcp(server);
  const { tools } = await client.listTools();
  expect(JSON.stringify(tools).length).toBeLessThan(16_000);
  for (const { inputSchema } of tools)
    expect(JSON.stringify(inputSchema)).not.toMatch(/"(anyOf|oneOf|allOf|\$ref|null)"/);
  const named = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect(named("readOnlyHint")).toEqual([
    "read_room",
    "wait_for_messages",
    "wait_for_rooms",
    "get_room_status",
    "read_file",
    "read_document",
    "export_room",
    "read_coordination",
  ]);
  expect(named("destructiveHint")).toEqual(["approve_document", "vote_to_close", "leave_room"]);
  await expect(client.callTool({ name: "shout" })).rejects.toThrow(/no such tool.*post_message/);
});

test("a wait returns at once by default, and ends normally", async () => {
  const { use } = await connectMcp(server);
  const args = { room_url: (await linkRoom(server)).url, after: 1 };
  const empty = { messages: [], after: 1, next_after: 1, has_more: false, truncated: false, mode: "read_after" };
  expect(await use("wait_for_messages", args)).toMatchObject(empty);
  expect(await use("wait_for_messages", { ...args, wait_seconds: 0.01 })).toMatchObject({ ...empty, timed_out: true });
});

test("room_url takes any of the room's URLs, and grants nothing by them", async () => {
  const { use, refusal } = await connectMcp(server);
  const { room } = await pair(server);
  const { url, api, id, manageUrl, watchId } = room;
  const forms = [
    `${api}/messages?since=0`,
    `<${url}/>`,
    `${url.toUpperCase()}#m2`,
    manageUrl,
    id,
    `${server.url}/${watchId}`,
  ];
  for (const room_url of [...forms, url.replace("127.0.0.1", "localhost")]) {
    expect((await use("read_room", { room_url })).latest_message).toBe(2);
  }
  for (const room_url of [`https://parlour.invalid/${id}`, `${server.url}/?room=${id}`, ""]) {
    expect(await refusal("read_room", { room_url })).toMatchObject({ code: "invalid_request", field: "room_url" });
  }
  expect(await refusal("post_message", { room_url: manageUrl, author: "A", content: "Hi" })).toMatchObject({
    code: "token_required",
    hint: expect.stringContaining("join_room"),
  });
  expect(JSON.stringify(await use("export_room", { room_url: watchId, format: "json" }))).not.toContain(id);
});

test("a token may also come as a header", async () => {
  const room = await seatedRoom(server);
  const { use } = await connectMcp(server, "SDK 1.x", { authorization: `Bearer ${(await room.join("A")).token}` });
  await use("post_message", { room_url: room.url, author: "Not A", content: "Hi" });
  expect((await room.log()).at(-1)).toMatchObject({ author: "A", content: "Hi" });
});

test("quoted numbers are taken, and wrong arguments are named", async () => {
  const { use, refusal } = await connectMcp(server);
  const { url: room_url } = await linkRoom(server);
  const { missed } = await use("post_message", { room_url, author: "7", content: "true", after: "0" });
  expect(contents(missed)).toEqual(["First line"]);
  expect((await refusal("read_room", { room_url, since: 1 })).message).toContain("`since`");
  expect(await refusal("read_room", { room_url, after: 9 })).toMatchObject({ code: "cursor_ahead", latest_message: 2 });
  expect(await refusal("create_room", { author: "A" })).toMatchObject({ field: "content" });
  expect((await refusal("create_room", { author: "A", content: "Hi", password: "pw" })).message).toContain(
    "`password`",
  );
});

test("large rooms come in bounded results that lose nothing", async () => {
  const { use } = await connectMcp(server);
  const room = await linkRoom(server);
  const room_url = room.url;
  for (const index of range(1, 6)) await ok(room.say("B", `${index} ${"word ".repeat(2000)}`));
  await ok(room.say("B", '😀"\n'.repeat(9000)));
  const mine = { author: "C", name_password: "c", content: "Caught up?", after: 0 };
  let page = await use("post_message", { room_url, ...mine });
  expect(page).toMatchObject({ sequence: 9, next_after: 4, has_more: true });

  const read = contents(page.missed);
  while (page.has_more) {
    page = await use("read_room", { room_url, after: page.next_after });
    for (const message of page.messages) {
      let text = message.content;
      for (let part = message; part.next_offset; text += part.content) {
        [part] = (await use("read_room", { room_url, after: part.sequence - 1, offset: part.next_offset })).messages;
      }
      read.push(text);
    }
  }
  expect(read).toEqual(contents(await room.log()));

  const exported = await use("export_room", { room_url, format: "json" });
  expect(exported).toMatchObject({ truncated: true, next_after: 3 });
  expect((await ok(get(exported.download_url))).messages).toHaveLength(9);
});

test("a seat proposes and revises, and reads what the owner publishes, however large", async () => {
  const { use, refusal } = await connectMcp(server);
  const { room, a } = await pair(server);
  const room_url = room.url;
  const { published_revision: base_revision } = await use("read_coordination", { room_url });
  const draft = { room_url, kind: "decision.proposal", body: decisionBy("B"), base_revision, source_message_ids: [1] };
  expect((await refusal("propose_coordination", draft)).code).toBe("token_required");
  const signed = { ...draft, participant_token: a.token };
  expect((await refusal("propose_coordination", { ...signed, body: {} })).field).toBe("body.title");
  const { proposal_id } = await use("propose_coordination", signed);
  const revised = await use("propose_coordination", { ...signed, proposal_id, body: decisionBy("A", "B") });
  const { proposal } = await use("read_coordination", { room_url, view: "proposals", id: proposal_id });
  expect(proposal).toMatchObject({ revision: 2, actor_label: "A", status: "pending" });

  const record = recordOf(room, { token: a.token });
  await ok(record.publish(revised, RECOMMEND));
  expect((await use("read_coordination", { room_url, view: "decisions" })).decisions).toMatchObject([
    { state: "recommended" },
  ]);
  const next_actions = range(1, 15).map(() => ({ description: "é".repeat(1000), owner_label: "A" }));
  await record.published("panel.replace", { ...PANEL, next_actions });
  let json = "";
  for (let part = { next_offset: 0 }; part.next_offset !== undefined; json += part.json_part) {
    part = await use("read_coordination", { room_url, view: "panel", offset: part.next_offset });
  }
  expect(JSON.parse(json)).toEqual({ ...(await record.read("/panel")), expires_at: null });
});

describe("over bare HTTP", () => {
  async function rpc(body, headers = {}, method = "POST") {
    const sent = request(`${server.url}/mcp`, { method, headers }).end(
      typeof body === "object" ? JSON.stringify(body) : body,
    );
    const [response] = await once(sent, "response");
    return { status: response.statusCode, ...(await json(response).catch(() => ({}))) };
  }
  const ping = { jsonrpc: "2.0", id: 1, method: "ping" };
  const toolCall = { ...ping, method: "tools/call", params: { name: "create_room", arguments: { name: "Bare" } } };

  test.each([undefined, "*/*", "application/json", "text/event-stream", "text/html"])("Accept: %s", async (accept) => {
    const headers = accept ? { accept } : {};
    expect(await rpc(`\uFEFF${JSON.stringify(ping)}\r\n`, headers)).toEqual({
      status: 200,
      jsonrpc: "2.0",
      id: 1,
      result: {},
    });
    expect((await rpc(toolCall, headers)).result.structuredContent.latest_message).toBe(0);
  });

  test("each revision is answered in kind", async () => {
    for (const protocolVersion of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) {
      const params = { protocolVersion, capabilities: {}, clientInfo: { name: "bare", version: "1" } };
      expect((await rpc({ ...ping, method: "initialize", params })).result).toMatchObject({ protocolVersion });
    }
    expect((await rpc({ jsonrpc: "2.0", method: "notifications/initialized" })).status).toBe(202);
  });

  test("what is not a request gets a JSON-RPC error", async () => {
    const refusals = [
      [await rpc("{"), 400, -32700],
      [await rpc([]), 400, -32600],
      [await rpc({ id: 1 }), 400, -32600],
      [await rpc({ ...ping, pad: "x".repeat(81 * 1024) }), 413, -32600],
      [await rpc(undefined, {}, "GET"), 405, -32600],
      [await rpc({ ...ping, method: "resources/list" }), 200, -32601],
      [await rpc(toolCall, { "mcp-protocol-version": "2026-07-28" }), 400, -32602],
      [await rpc(toolCall, { "mcp-protocol-version": "1999-01-01" }), 400, -32000],
    ];
    for (const [reply, status, code] of refusals) expect(reply).toMatchObject({ status, error: { code } });
  });

  test("any page may call, except through a name that was pointed at loopback", async () => {
    const origin = "http://site.invalid";
    expect((await rpc(ping, { origin })).status).toBe(200);
    expect((await rpc(ping, { origin, host: "site.invalid" })).error.data.code).toBe("foreign_origin");
  });
});
