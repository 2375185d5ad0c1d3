import { beforeAll, describe, expect, test } from "vitest";
import { del, get, ok, outcome, post } from "../testing/http";
import { listenToSocket, listenToStream } from "../testing/listeners";
import { linkRoom, MINUTE, pair, seatedRoom, useServer } from "../testing/rooms";

const server = useServer();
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

const api = (id, path = "") => `${server.url}/api/v1/rooms/${id}${path}`;
const thread = (id, path = "") => `${server.url}/${id}${path}`;
const newName = () => crypto.randomUUID();

const READS = {
  "conference room": (id, token) => get(api(id), { token }),
  "conference messages": (id, token) => get(api(id, "/messages"), { token }),
  "thread read": (id, token) => get(thread(id), { token }),
  "thread Markdown": (id, token) => get(thread(id), { token, headers: { accept: "text/markdown" } }),
  "thread citation": (id, token) => get(thread(id, "/messages/1"), { token }),
  "thread agent view": (id, token) => get(thread(id, "/agent"), { token }),
  "JSON export": (id, token) => get(thread(id, "/export.json"), { token }),
  "Markdown export": (id, token) => get(thread(id, "/export.md"), { token }),
  page: (id, token) => get(thread(id), { token, headers: { accept: "text/html" } }),
  ...Object.fromEntries(
    ["rooms.get", "rooms.links", "rooms.snapshot", "messages.read", "messages.readLog", "retention.history"].map(
      (path) => [`web ${path}`, (roomId, token) => trpc("query", path, { roomId, limit: 100 }, token)],
    ),
  ),
};

const WRITES = {
  "conference post": (id, token) => post(api(id, "/messages"), { content: "Hi" }, { token }),
  "thread post": (id, token) => post(thread(id), { author: newName(), content: "Hi" }, { token }),
  "web post": (roomId, token) => trpc("mutation", "messages.post", { roomId, author: newName(), content: "Hi" }, token),
  vote: (id, token) => post(api(id, "/close"), { vote: false }, { token }),
  me: (id, token) => get(api(id, "/me"), { token }),
};

const CREDENTIALS = ["no token", "own token", "another room's token", "the manage token", "a token that has left"];
const [NEEDED, INVALID, LEFT] = ["401 token_required", "401 invalid_token", "401 participant_left"];

/** With the room's own id. The columns are CREDENTIALS. */
const EXPECTED = {
  seats: {
    "conference post": [NEEDED, "201", INVALID, INVALID, LEFT],
    "thread post": [NEEDED, "201", INVALID, INVALID, LEFT],
    "web post": [NEEDED, "200", INVALID, INVALID, LEFT],
    vote: [NEEDED, "200", INVALID, INVALID, LEFT],
    me: [NEEDED, "200", INVALID, INVALID, "200"],
  },
  link: {
    "conference post": [NEEDED, "201", INVALID, INVALID, LEFT],
    "thread post": ["201", "201", INVALID, INVALID, LEFT],
    "web post": ["200", "200", INVALID, INVALID, LEFT],
    vote: [NEEDED, "403 owner_closes", INVALID, INVALID, LEFT],
    me: [NEEDED, "200", INVALID, INVALID, "200"],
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
      await room.join("Member"),
      await room.join("Leaver"),
      await other.join("Member"),
    ];
    await ok(leaver.leave());
    tokens = [undefined, member.token, stranger.token, manageTokenOf(room), leaver.token];
  });

  test.each(Object.keys(READS))("is read by either id, with any credential: %s", async (name) => {
    for (const id of [room.id, room.watchId])
      expect(await eachCredential(READS[name], id)).toEqual(CREDENTIALS.map(() => "200"));
  });

  test.each(Object.keys(WRITES))("admits to %s by the table, and never by the watch id", async (name) => {
    expect(await eachCredential(WRITES[name], room.id)).toEqual(EXPECTED[admission][name]);
    expect(await eachCredential(WRITES[name], room.watchId)).toEqual(CREDENTIALS.map(() => "403 watch_only"));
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
