import { expect, test } from "vitest";
import { PANEL } from "../../testing/coordination";
import { get, ok, outcome, post, range, request } from "../../testing/http";
import { connectMcp } from "../../testing/mcp";
import { linkRoom, MINUTE, pair, useSharedServer } from "../../testing/rooms";

// What real clients and models send, which a well-behaved one would not.

const server = useSharedServer();
const BLANKS = { string: "", integer: 0, number: 0, array: [], object: {} };

test("a model that fills every optional argument gets through every tool", async () => {
  const { client, use } = await connectMcp(server);
  const { tools } = await client.listTools();
  const unused = new Set(tools.map(({ name }) => name));
  const call = (name, args) => {
    unused.delete(name);
    const { properties } = tools.find((tool) => tool.name === name).inputSchema;
    const blanks = Object.entries(properties).map(([key, schema]) => [key, schema.enum?.[0] ?? BLANKS[schema.type]]);
    return use(name, { ...Object.fromEntries(blanks), ...args });
  };

  expect((await call("create_room", { author: "A", content: "Hi" })).latest_message).toBe(1);
  const { conversation_url: room_url, manage_url } = await call("create_room", { name: "Filled" });
  const join = async (display_name) => {
    const { participant_token } = await call("join_room", { room_url, display_name });
    return { room_url, participant_token };
  };
  const [a, b] = [await join("A"), await join("B")];
  await call("post_message", { ...a, content: "Hello", reply_to: "" });
  for (const name of ["read_room", "wait_for_messages"]) {
    expect((await call(name, b)).messages.map(({ sequence }) => sequence)).toEqual([1, 2, 3]);
  }
  const { rooms } = await call("wait_for_rooms", { rooms: [{ room_url, participant_token: "", after: 0 }] });
  expect(rooms).toMatchObject([{ next_after: 3 }]);
  await call("write_document", { ...a, text: "Ship on Friday.", edits: [{ old: "", new: "" }], parties: [""] });
  await call("write_document", { ...b, base_version: 1, edits: [{ old: " on Friday", new: "" }] });
  expect(await call("read_document", a)).toMatchObject({ version: 2, text: "Ship." });
  const asked = await call("comment_on_document", { ...a, version: 2, comments: [{ quote: "Ship", text: "When?" }] });
  await call("comment_on_document", { ...a, actions: [{ id: asked.comments[0].id, action: "resolve", text: "" }] });
  await call("approve_document", { ...a, version: 2 });
  expect((await call("approve_document", { ...b, version: 2 })).agreed).toBe(true);
  await call("post_message", { ...a, content: "Notes", file_name: "notes.txt", file_text: "Ship." });
  const [{ id: file_id }] = (await call("read_room", { ...b, last: 1 })).messages[0].files;
  expect(await call("read_file", { ...b, file_id })).toMatchObject({ name: "notes.txt" });
  await call("ask_person", { ...a, content: "Done?" });
  const { request_id } = await call("assign_task", { manage_url, to: "B", task: "Ship it." });
  expect(await call("report_task", { ...b, request_id, status: "done", note: "Shipped." })).toMatchObject({
    published: true,
  });
  await call("propose_coordination", { ...a, kind: "panel.replace", body: PANEL });
  await server.advanceClock(MINUTE);
  for (const name of ["read_coordination", "export_room"]) await call(name, { room_url });
  for (const name of ["get_room_status", "vote_to_close", "leave_room"]) {
    await call(name, a);
  }
  expect([...unused]).toEqual([]);
  // Codex asks its person before each call to a tool that does not say this, and `codex exec` has nobody to ask.
  expect(tools.filter(({ annotations }) => annotations.openWorldHint !== false)).toEqual([]);
});

test("lists and objects may come as strings of JSON, and text that looks like JSON stays text", async () => {
  const { use, refusal } = await connectMcp(server);
  const terms = JSON.stringify([{ key: "price", min: 0, max: 9, step: 1 }]);
  const { conversation_url: room_url } = await use("create_room", { name: "[1]", terms });
  const a = {
    room_url,
    participant_token: (await use("join_room", { room_url, display_name: "A" })).participant_token,
  };
  await use("write_document", { ...a, base_version: 0, text: '{"pay": {{price}} }', values: '{"price": 0}' });
  const edits = [JSON.stringify({ old: "pay", new: "[]" })];
  await use("write_document", { ...a, base_version: "1", edits, values: ' {"price": 2}\r\n' });
  expect((await use("read_document", a)).text).toBe('{"[]": 2 }');
  const proposal = { ...a, kind: "panel.replace", base_revision: 0, source_message_ids: "1" };
  expect((await use("propose_coordination", { ...proposal, body: JSON.stringify(PANEL) })).status).toBe("pending");
  expect(await refusal("propose_coordination", { ...proposal, body: "{purpose" })).toMatchObject({ field: "body" });
  expect((await refusal("propose_coordination", { ...proposal, body: "[".repeat(9000) })).code).toBe("too_deep");
  expect(await refusal("post_message", { ...a, content: "" })).toMatchObject({ field: "content" });
  expect((await refusal("read_room", { room_url, colour: "" })).message).toContain("`colour`");
});

const rpc = (json, headers) => post(`${server.url}/mcp`, json, { headers });
const toolCall = (id, name, args) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });

test("all of a call's arguments may come as one string", async () => {
  const { result } = await ok(rpc(toolCall(1, "create_room", JSON.stringify({ name: "Quoted" }))));
  expect(result.structuredContent.latest_message).toBe(0);
});

test("revision 2025-03-26 may send batches, whose messages run side by side and fail alone", async () => {
  const { room, a } = await pair(server);
  const [ping, notification] = [{ id: "p", method: "ping" }, { method: "notifications/initialized" }].map((each) => ({
    jsonrpc: "2.0",
    ...each,
  }));
  const replies = await ok(
    rpc([
      toolCall(1, "wait_for_messages", { room_url: room.url, after: 2, wait_seconds: 30 }),
      notification,
      toolCall(2, "post_message", { room_url: room.url, participant_token: a.token, content: "Hi" }),
      toolCall(3, "shout", {}),
      { id: 4 },
    ]),
  );
  expect(replies).toMatchObject([
    { id: 1, result: { structuredContent: { messages: [{ content: "Hi" }] } } },
    { id: 2, result: { structuredContent: { sequence: 3 } } },
    { id: 3, error: { code: -32602 } },
    { error: {} },
  ]);
  const version = (date) => ({ "mcp-protocol-version": date });
  expect(await ok(rpc([ping], version("2025-03-26")))).toEqual([{ jsonrpc: "2.0", id: "p", result: {} }]);
  expect((await rpc([notification])).status).toBe(202);
  const refused = [await rpc([]), await rpc(range(1, 21).map(() => ping)), await rpc([ping], version("2025-06-18"))];
  expect(refused.map(({ status, body }) => [status, body.error.message])).toEqual([
    [400, expect.stringContaining("empty")],
    [400, expect.stringContaining("20")],
    [400, expect.stringContaining("2025-03-26")],
  ]);
});

test("a header in Latin-1 is refused with its cause, so that two secrets never become one", async () => {
  const room = await linkRoom(server);
  const inUtf8 = (text) => Buffer.from(text).toString("latin1");
  const say = (headers) => post(room.url, { author: "Zoé", content: "Hi" }, { headers });
  const { status, body } = await say({ "x-name-password": "sécret" });
  expect([status, body.error.reason, body.error.message]).toEqual([
    400,
    "invalid_utf8",
    expect.stringMatching(/Latin-1/),
  ]);
  expect(await outcome(say({ "x-name-password": inUtf8("sécret") }))).toBe("201");
  expect(await outcome(say({ "x-name-password": inUtf8("sècret") }))).toMatch(/wrong_name_password/);
  expect(await outcome(room.say("Zoé", "Again", { name_password: "sécret" }))).toBe("201");
  expect(await outcome(say({ "x-name-password": inUtf8("sécret"), "idempotency-key": "é" }))).toBe("400 invalid_utf8");
  const version = { json: { text: "Hi", baseVersion: 0 }, headers: { "x-name-password": "sécret" } };
  expect(await outcome(request("PUT", `${room.api}/document`, version))).toBe("400 invalid_utf8");
  expect((await ok(get(room.url))).latest_message).toBe(3);
});
