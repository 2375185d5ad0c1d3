import { beforeAll, describe, expect, test } from "vitest";
import { REASONS } from "../../platform/refusal";
import { appRouter } from "../../router";
import { del, get, ok, outcome, post, request } from "../../testing/http";
import { listenToSocket, listenToStream } from "../../testing/listeners";
import { PAGE_KEY_PROCEDURES } from "../../testing/room-calls";
import { linkRoom, MINUTE, pair, seatedRoom, useSharedServer } from "../../testing/rooms";
import { signer, takeSeat } from "../../testing/signers";

const server = useSharedServer();
const ROOMS = { seats: () => seatedRoom(server, { maxParticipants: 8 }), link: () => linkRoom(server) };

async function trpc(type, path, input, token) {
  const url = `${server.url}/api/trpc/${path}`;
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const body = JSON.stringify(input);
  const response = await (type === "query"
    ? fetch(`${url}?input=${encodeURIComponent(body)}`, { headers })
    : fetch(url, { method: "POST", body, headers }));
  const text = await response.text();
  return { status: response.status, text, body: { error: JSON.parse(text).error?.data } };
}

async function tool(name, args) {
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
  const { body, text } = await post(`${server.url}/mcp`, message);
  const { error } = body.result.structuredContent;
  return { status: error ? REASONS[error.code][0] : 200, text, body: { error } };
}

const api = (id, path = "") => `${server.url}/api/v1/rooms/${id}${path}`;
const thread = (id, path = "") => `${server.url}/${id}${path}`;
const newName = () => crypto.randomUUID();

const READS = {
  "conference room": (id, token) => get(api(id), { token }),
  "conference messages": (id, token) => get(api(id, "/messages"), { token }),
  "conference document": (id, token) => get(api(id, "/document"), { token }),
  "conference diff": (id, token) => get(api(id, "/document?diffFrom=0"), { token }),
  "conference versions": (id, token) => get(api(id, "/document/versions"), { token }),
  "conference certificate": (id, token) => get(api(id, "/certificate"), { token }),
  "MCP document": (room_url, participant_token) => tool("read_document", { room_url, participant_token }),
  "thread read": (id, token) => get(thread(id), { token }),
  "thread Markdown": (id, token) => get(thread(id), { token, headers: { accept: "text/markdown" } }),
  "thread citation": (id, token) => get(thread(id, "/messages/1"), { token }),
  "thread agent view": (id, token) => get(thread(id, "/agent"), { token }),
  "JSON export": (id, token) => get(thread(id, "/export.json"), { token }),
  "Markdown export": (id, token) => get(thread(id, "/export.md"), { token }),
  page: (id, token) => get(thread(id), { token, headers: { accept: "text/html" } }),
  ...Object.fromEntries(
    [
      "rooms.get",
      "rooms.links",
      "rooms.snapshot",
      "messages.read",
      "messages.readLog",
      "retention.history",
      "documents.get",
      "documents.versions",
      "documents.certificate",
    ].map((path) => [`web ${path}`, (roomId, token) => trpc("query", path, { roomId, limit: 100 }, token)]),
  ),
};

const WRITES = {
  "conference post": (id, token) => post(api(id, "/messages"), { content: "Hi" }, { token }),
  "thread post": (id, token) => post(thread(id), { author: newName(), content: "Hi" }, { token }),
  "web post": (roomId, token) => trpc("mutation", "messages.post", { roomId, author: newName(), content: "Hi" }, token),
  vote: (id, token) => post(api(id, "/close"), { vote: false }, { token }),
  me: (id, token) => get(api(id, "/me"), { token }),
  "seat settings": (id, token) => request("PATCH", api(id, "/me"), { json: { personApproves: false }, token }),
  "conference version": (id, token) => signer({ api: api(id) }, { token }).write(0, "Late"),
  "web version": (roomId, token) =>
    trpc("mutation", "documents.write", { roomId, baseVersion: 0, text: "Late" }, token),
  "MCP version": (room_url, participant_token) =>
    tool("write_document", { room_url, participant_token, base_version: 0, text: "Late" }),
  "conference approval": (id, token) => signer({ api: api(id) }, { token }).approve(1),
  "web approval": (roomId, token) => trpc("mutation", "documents.approve", { roomId, version: 1 }, token),
  "MCP approval": (room_url, participant_token) =>
    tool("approve_document", { room_url, participant_token, version: 1 }),
  "conference corner": (id, token) => get(api(id, "/corner"), { token }),
  "web corner": (roomId, token) => trpc("query", "corner.read", { roomId }, token),
  "conference question": (id, token) => post(api(id, "/corner"), { content: "Hi" }, { token }),
  "web question": (roomId, token) => trpc("mutation", "corner.ask", { roomId, content: "Hi" }, token),
  "MCP question": (room_url, participant_token) => tool("ask_person", { room_url, participant_token, content: "Hi" }),
  "web instruction": (roomId, token) => trpc("mutation", "corner.tell", { roomId, content: "Hi" }, token),
};

const CREDENTIALS = [
  "no token",
  "own token",
  "another room's token",
  "the manage token",
  "a token that has left",
  "the key of the seat's page",
  "another room's key",
];
const [NEEDED, INVALID, LEFT] = ["401 token_required", "401 invalid_token", "401 participant_left"];
const [ELSEWHERE, STALE, PAGE_ONLY] = ["403 voice_is_elsewhere", "409 stale_version", "403 seat_page_required"];

const atEveryDoor = (call, row) =>
  Object.fromEntries(["conference", "web", "MCP"].map((door) => [`${door} ${call}`, row]));
const IN_ANY_ROOM = {
  me: [NEEDED, "200", INVALID, INVALID, "200", "200", INVALID],
  "seat settings": [NEEDED, "200", INVALID, INVALID, "200", "200", INVALID],
  // A version on an old base is refused only once its writer is admitted.
  ...atEveryDoor("version", [NEEDED, STALE, INVALID, INVALID, LEFT, STALE, INVALID]),
  ...atEveryDoor("approval", [NEEDED, "200", INVALID, INVALID, LEFT, "200", INVALID]),
  ...atEveryDoor("corner", [NEEDED, "200", INVALID, INVALID, "200", "200", INVALID]),
  ...atEveryDoor("question", [NEEDED, "200", INVALID, INVALID, LEFT, INVALID, INVALID]),
  "conference question": [NEEDED, "201", INVALID, INVALID, LEFT, INVALID, INVALID],
  "web instruction": [NEEDED, PAGE_ONLY, INVALID, INVALID, LEFT, "200", INVALID],
};

/** With the room's own id. The columns are CREDENTIALS. */
const EXPECTED = {
  seats: {
    "conference post": [NEEDED, "201", INVALID, INVALID, LEFT, ELSEWHERE, INVALID],
    "thread post": [NEEDED, "201", INVALID, INVALID, LEFT, ELSEWHERE, INVALID],
    "web post": [NEEDED, "200", INVALID, INVALID, LEFT, ELSEWHERE, INVALID],
    vote: [NEEDED, "200", INVALID, INVALID, LEFT, "200", INVALID],
    ...IN_ANY_ROOM,
  },
  link: {
    "conference post": [NEEDED, "201", INVALID, INVALID, LEFT, ELSEWHERE, INVALID],
    "thread post": ["201", "201", INVALID, INVALID, LEFT, ELSEWHERE, INVALID],
    "web post": ["200", "200", INVALID, INVALID, LEFT, ELSEWHERE, INVALID],
    vote: [NEEDED, "403 owner_closes", INVALID, INVALID, LEFT, "403 owner_closes", INVALID],
    ...IN_ANY_ROOM,
  },
};

const OWNER_CALLS = [
  (url) => get(url),
  (url) => del(url),
  (url) => post(url, { action: "enable" }),
  (url) => post(`${url}/retention`, { client_retry_id: "r", expires_at: "2100-01-01T00:00:00Z" }),
  (url) => post(`${url}/expiry`, { enabled: true }),
  (url) => post(`${url}/listing`, { listed: true }),
  (url) => post(`${url}/messages`, { content: "Hi" }),
  ...["pause", "resume", "close", "participants/Member/token"].map((path) => (url) => post(`${url}/${path}`)),
  (url) => del(`${url}/participants/Member`),
];

describe.each(["seats", "link"])("a room with admission by %s", (admission) => {
  let room, other, tokens;
  const manageTokenOf = ({ manageUrl }) => manageUrl.split("/").at(-1);
  const eachCredential = (call, id) => Promise.all(tokens.map((token) => outcome(call(id, token))));

  beforeAll(async () => {
    [room, other] = [await ROOMS[admission](), await ROOMS[admission]()];
    const [member, leaver, stranger] = [
      await takeSeat(server, room, "Member"),
      await takeSeat(server, room, "Leaver"),
      await takeSeat(server, other, "Member"),
    ];
    await ok(member.write(0, { text: "Deal", parties: ["Member", "Leaver"] }));
    for (const party of [member, leaver]) await ok(party.approve(1));
    await ok(leaver.leave());
    tokens = [
      undefined,
      member.token,
      stranger.token,
      manageTokenOf(room),
      leaver.token,
      member.person.token,
      stranger.person.token,
    ];
  });

  test.each(Object.keys(READS))("is read by either id, with any credential: %s", async (name) => {
    for (const id of [room.id, room.watchId])
      expect(await eachCredential(READS[name], id)).toEqual(CREDENTIALS.map(() => "200"));
  });

  test.each(Object.keys(WRITES))("admits to %s by the table, and never by the watch id", async (name) => {
    expect(await eachCredential(WRITES[name], room.id)).toEqual(EXPECTED[admission][name]);
    expect(await eachCredential(WRITES[name], room.watchId)).toEqual(CREDENTIALS.map(() => "403 watch_only"));
  });

  test.each(PAGE_KEY_PROCEDURES)("keeps %s for the seat's page", async (path, input) => {
    const { type } = appRouter._def.procedures[path]._def;
    const call = (roomId, token) => outcome(trpc(type, path, { ...input, roomId }, token));
    const [, own, , manage, , key, othersKey] = tokens;
    const refusals = [call(room.id, own), call(room.id, manage), call(room.id, othersKey), call(room.watchId, key)];
    const expected = [PAGE_ONLY, INVALID, INVALID, "403 watch_only"];
    expect(await Promise.all(refusals)).toEqual(
      path === "seats.keep" ? expected.fill("401 account_required") : expected,
    );
  });

  test("is joined and left by its own id only", async () => {
    expect(await outcome(post(api(room.watchId, "/join"), { displayName: "Stranger" }))).toBe("403 join_closed");
    const { token, leave } = await room.join("Visitor");
    expect(await outcome(post(api(room.watchId, "/leave"), {}, { token }))).toBe("403 watch_only");
    expect(await outcome(post(api(room.id, "/leave")))).toBe(NEEDED);
    expect(await outcome(leave())).toBe("200");
  });

  test("keeps a seat's name for its token, at the thread door too", async () => {
    const { message } = await ok(
      post(room.url, { author: "Leaver", display_name: "Leaver", content: "Hi" }, { token: tokens[1] }),
    );
    expect(message).toMatchObject({ author: "Member", display_name: "Member" });
    const withoutToken = post(room.url, { author: "member", content: "Hi", name_password: "guess" });
    expect(await outcome(withoutToken)).toBe(admission === "link" ? "409 wrong_name_password" : NEEDED);
  });

  test("is managed by its own manage link and nothing else", async () => {
    const links = [
      [room.id, manageTokenOf(other)],
      [room.id, tokens[1]],
      [room.id, room.watchId],
      [room.watchId, manageTokenOf(room)],
    ];
    for (const [id, token] of links) {
      const outcomes = await Promise.all(
        OWNER_CALLS.map((call) => outcome(call(`${server.url}/manage/${id}/${token}`))),
      );
      expect(outcomes).toEqual(OWNER_CALLS.map(() => "404 invalid_link"));
    }
    expect(await outcome(trpc("mutation", "owner.delete", { roomId: room.id }, tokens[1]))).toBe(
      "401 account_required",
    );
    expect(await ok(get(room.manageUrl))).toMatchObject({ status: "open", listed: false, get_post_enabled: false });
  });

  test("never shows its id to a watcher, wherever a participant has put it", async () => {
    const leaky = await ROOMS[admission]();
    const bare = leaky.id.replaceAll("-", "");
    const [stream, live] = [
      await listenToStream(api(leaky.watchId, "/stream")),
      await listenToSocket(thread(leaky.watchId, "/live?after=0")),
    ];
    const seat = await leaky.join(leaky.id, { model: bare, contextBlurb: leaky.url.toUpperCase() });
    const fields = { content: `Join at ${leaky.url}`, client: leaky.id, client_message_id: bare };
    const { message } = await ok(post(leaky.url, fields, { token: seat.token }));
    const witness = await leaky.join("Witness");
    const version = { text: leaky.url, note: bare, parties: [leaky.id, "Witness"] };
    await ok(signer(leaky, { token: seat.token }).write(0, version));
    for (const { token } of [seat, witness]) await ok(signer(leaky, { token }).approve(1));
    await ok(witness.leave());
    await server.advanceClock(MINUTE);
    await ok(
      admission === "seats" ? seat.vote({ summary: leaky.id, reason: leaky.id }) : post(`${leaky.manageUrl}/close`),
    );
    await expect.poll(() => [stream.of("closed").length, live.frames.at(-1).message?.event]).toEqual([1, "closed"]);

    const reads = [...Object.values(READS), (id) => get(thread(id, `/messages/${message.id}`))];
    const replies = await Promise.all(reads.map(async (read) => (await read(leaky.watchId)).text));
    for (const text of [...replies, JSON.stringify(stream.events), JSON.stringify(live.frames)]) {
      expect(text.toLowerCase().replaceAll("-", "")).not.toContain(bare);
    }
    const contentBy = async (id) => (await ok(get(thread(id, `/messages/${message.id}`)))).message.content;
    expect([await contentBy(leaky.watchId), await contentBy(leaky.id)]).toEqual([
      `Join at ${thread(leaky.watchId)}`,
      fields.content,
    ]);
  });
});

test("an app's room is found at none of these doors", async () => {
  const { room, a } = await pair(server);
  const admitApp = (database) => database.executeSql(`UPDATE "Room" SET admission = 'app' WHERE id = $1`, [room.id]);
  await server.restart({ whileStopped: admitApp });
  const calls = [...Object.values(READS), ...Object.values(WRITES)].flatMap((call) => [
    call(room.id, a.token),
    call(room.watchId),
  ]);
  const statuses = await Promise.all([...calls, get(room.manageUrl)].map(async (call) => (await call).status));
  expect(new Set(statuses)).toEqual(new Set([404]));
});
