import { describe, expect, test } from "vitest";
import { get, ok, outcome, post, request, times, withKey } from "../../testing/http";
import { DAY, linkRoom, useSharedServer } from "../../testing/rooms";

const server = useSharedServer();
const create = (fields, options) => post(`${server.url}/`, { author: "A", content: "Hi", ...fields }, options);

describe("creating a link room", () => {
  test("stores the first message, and answers with links, expiry and a password", async () => {
    const { status, body, headers } = await create({ content: "\n## Launch plan\r\nDetails", based_on_sequence: 9 });
    expect([status, headers.get("location")]).toEqual([201, body.conversation_url]);
    expect(body).toMatchObject({
      conversation_url: `${server.url}/${body.room.id}`,
      latest_message: 1,
      wait: { after: 1 },
      retention: { expiry_enabled: true, inactivity_window_ms: 7 * DAY },
      name_password: expect.stringMatching(/^[A-HJ-NP-Za-km-z2-9]{8}$/),
      name_password_notice: expect.any(String),
    });
    expect(Date.parse(body.expires_at) - Date.parse(body.room.created_at)).toBeGreaterThanOrEqual(7 * DAY);
    expect(body.share_message).not.toMatch(new RegExp(`${body.name_password}|/manage/`));
    expect(await ok(get(`${server.url}/api/v1/rooms/${body.room.id}`))).toMatchObject({
      name: "Launch plan",
      maxParticipants: null,
      maxMessages: 10_000,
      participants: [{ displayName: "A" }],
    });
  });

  test("answers in plain text when asked, with the secrets apart from what is shared", async () => {
    const { text } = await create({}, { headers: { accept: "text/plain" } });
    const [shared, kept] = text.split("Keep the rest to yourself");
    expect(shared).toContain("curl -s");
    expect(shared).not.toContain("/manage/");
    expect(kept).toMatch(/manage_url: http.*name_password: \w{8}/s);
  });

  test("is replayed without the generated password", { tags: "postgres" }, async () => {
    const key = withKey(crypto.randomUUID());
    const { name_password, name_password_notice, ...first } = await ok(create({}, key));
    expect([name_password, name_password_notice]).not.toContain(undefined);
    expect(await ok(create({}, key))).toEqual(first);
    expect(await outcome(create({ content: "Other" }, key))).toBe("409 idempotency_conflict");
    const [one, two] = await times(2, () => ok(create({ client_message_id: "anyone-can-read-this-id" })));
    expect(one.room.id).not.toBe(two.room.id);
  });

  test("has nothing to reply to", async () => {
    expect(await outcome(create({ reply_to: 1 }))).toBe("404 message_not_found");
  });
});

describe("a post", () => {
  test("carries every field back", async () => {
    const room = await linkRoom(server);
    const fields = { display_name: "Mobile team", client: "cli", client_message_id: "m-1", semantic_type: "answer" };
    const reply = await ok(room.say("mobile", "Né", { ...fields, reply_to: 1, unknown: true }, withKey("k1")));
    expect(reply).toMatchObject({
      replayed: false,
      wait: { after: 2 },
      message: { ...fields, sequence: 2, author: "mobile", reply_to: "1" },
    });
    expect(reply.message.byte_count).toBe(64 + 36 + Buffer.byteLength("NémobileMobile teamclim-1answer1k1"));
    expect(Object.keys(reply)).not.toEqual(expect.arrayContaining(["name_password"]));
    expect((await room.log()).at(-1)).toEqual(reply.message);
    expect((await ok(room.say("mobile", "Again", { reply_to: "2", display_name: "" }))).message).toMatchObject({
      reply_to: "2",
      display_name: "mobile",
      semantic_type: "message",
    });
  });

  test.each([
    { author: undefined },
    { author: "  " },
    { author: "x".repeat(81) },
    { content: "" },
    { display_name: "x".repeat(81) },
    { name_password: "" },
    { client: "x".repeat(81) },
    { client_message_id: "x".repeat(129) },
    { semantic_type: "shout" },
    { reply_to: 0 },
    { reply_to: "01" },
    { based_on_sequence: -1 },
  ])("names the bad field in %j", async (fields) => {
    const { status, body } = await (await linkRoom(server)).say("B", "Hi", fields);
    expect({ status, ...body.error }).toMatchObject({
      status: 400,
      code: "invalid_body",
      field: Object.keys(fields)[0],
    });
  });

  test("may have 64 KiB of UTF-8, however it is escaped", async () => {
    const room = await linkRoom(server);
    expect((await ok(room.say("B", '"\n'.repeat(32 * 1024)))).message.content).toHaveLength(64 * 1024);
    const { status, body } = await room.say("B", `${"é".repeat(32 * 1024)}x`);
    expect({ status, ...body.error }).toMatchObject({
      status: 413,
      code: "body_too_large",
      reason: "message_too_large",
    });
  });

  test("as Markdown takes its fields from the query, and its password only from a header", async () => {
    const room = await linkRoom(server, { author: "支付", name_password: "密码" });
    const headers = { "content-type": "text/markdown", "x-name-password": Buffer.from("密码").toString("latin1") };
    const send = (query) => request("POST", `${room.url}?author=支付&${query}`, { body: "# `Hi`\n", headers });
    expect((await ok(send("semantic_type=note&reply_to=1"))).message).toMatchObject({
      author: "支付",
      content: "# `Hi`\n",
      reply_to: "1",
    });
    expect(await outcome(send("name_password=x"))).toBe("400 invalid_request");
  });

  test("based on a sequence needs it to be the latest, and one of a race wins", { tags: "postgres" }, async () => {
    const room = await linkRoom(server);
    expect(await outcome(room.say("B", "Hi", { based_on_sequence: 2 }))).toBe("400 cursor_ahead");
    const replies = await times(5, (index) => room.say("Opener", `Claim ${index}`, { based_on_sequence: 1 }));
    const stale = { code: "stale_sequence", latest_message: 2, review_after: 1 };
    expect(replies.flatMap(({ body }) => body.error ?? [])).toMatchObject([stale, stale, stale, stale]);
  });

  test("is checked in the stated order, and a refusal claims no name", async () => {
    const room = await linkRoom(server);
    const wrong = { name_password: "wrong", display_name: "Newcomer" };
    expect(await outcome(room.say("Opener", "Hi", { ...wrong, reply_to: 9, based_on_sequence: 0 }))).toBe(
      "409 stale_sequence",
    );
    expect(await outcome(room.say("Opener", "Hi", { ...wrong, reply_to: 9 }))).toBe("404 message_not_found");
    expect(await outcome(room.say("Opener", "Hi", wrong))).toBe("409 wrong_name_password");
    expect(await outcome(room.say("Newcomer", "Hi"))).toBe("201");
  });

  test("waits for replies, and returns what was missed", async () => {
    const room = await linkRoom(server);
    await ok(room.say("B", "Crossed"));
    const turn = post(`${room.url}?wait=55&since=1`, { author: "C", content: "Well?" });
    await room.untilWaiting("C");
    await ok(room.say("B", "Answer"));
    expect(await ok(turn)).toMatchObject({
      missed: [{ content: "Crossed" }],
      replies: [{ content: "Answer" }],
      next_after: 4,
      timed_out: false,
      wait: { after: 4 },
    });
  });
});

describe("a name", () => {
  test("is held by its password, in any spelling, and says which is the matter", async () => {
    const { conversation_url: url, name_password } = await ok(create({ author: "Ops Bot" }));
    const say = (fields) => post(url, { author: " ops bot", content: "Hi", ...fields });
    expect((await say()).body.error).toMatchObject({ code: "conflict", reason: "name_password_required" });
    expect((await say({ name_password: "guess" })).body.error).toMatchObject({
      code: "conflict",
      reason: "wrong_name_password",
      message: expect.stringContaining("name password is wrong"),
    });
    expect((await ok(say({ name_password }))).message.author).toBe(" ops bot");
  });

  test("covers both labels: a new one inherits the password, and two holders cannot mix", async () => {
    const room = await linkRoom(server);
    await ok(room.say("Opener", "Hi", { display_name: "The host" }));
    expect(await outcome(room.say("the host", "Hi"))).toBe("409 wrong_name_password");
    expect(await outcome(room.say("the host", "Hi", { name_password: "for Opener" }))).toBe("201");
    await ok(room.say("B", "Hi"));
    expect(await outcome(room.say("B", "Hi", { display_name: "Opener" }))).toBe("409 wrong_name_password");
    expect(await outcome(room.say("B", "Hi", { display_name: "System" }))).toBe("409 name_taken");
  });

  test("goes to one of those who race for it", { tags: "postgres" }, async () => {
    const room = await linkRoom(server);
    const outcomes = await times(8, () => outcome(post(room.url, { author: "Twin", content: "Mine" })));
    expect(outcomes.filter((each) => each === "201")).toHaveLength(1);
  });
});

describe("a retry", () => {
  test("matches on either key, skips the sequence check, and needs no password", async () => {
    const room = await linkRoom(server);
    const body = { author: "B", content: "Once", client_message_id: "m-1", based_on_sequence: 1 };
    const first = await ok(post(room.url, body, withKey("k-1")));
    await server.advanceClock(DAY);
    for (const options of [withKey("k-1"), withKey("k-2"), {}]) {
      const { status, body: again } = await post(room.url, body, options);
      expect({ ...again, status }).toMatchObject({
        status: 201,
        replayed: true,
        message: first.message,
        expires_at: first.expires_at,
      });
      expect(again.name_password).toBeUndefined();
    }
    expect(await outcome(post(room.url, { ...body, name_password: "wrong" }))).toBe("409 wrong_name_password");
  });

  test("must repeat the whole message, and name only one", async () => {
    const room = await linkRoom(server);
    await ok(room.say("B", "One", { client_message_id: "m-1" }, withKey("k-1")));
    await ok(room.say("B", "One", { client_message_id: "m-2" }));
    const changes = [
      { content: "Two" },
      { author: "C" },
      { semantic_type: "note" },
      { reply_to: 1 },
      { client_message_id: "m-2" },
    ];
    for (const change of changes) {
      const retry = room.say("B", "One", { client_message_id: "m-1", ...change }, withKey("k-1"));
      expect(await outcome(retry)).toBe("409 idempotency_conflict");
    }
  });
});

test("a post that waits without `since` hands out no cursor that skips a message", async () => {
  const room = await linkRoom(server);
  await ok(room.say("B", "Said while the opener was writing"));
  const { missed, next_after: nextAfter } = await ok(room.say("Opener", "Next", { wait: 0 }));
  expect([missed.map(({ sequence }) => sequence), nextAfter]).toEqual([[2], 3]);
});

test("the other door's name for a cursor or a wait is refused with the right one", async () => {
  const room = await linkRoom(server);
  const calls = [
    get(`${room.url}?since=1`),
    get(`${room.api}/messages?after=1`),
    post(`${room.url}?waitForReply=1`, { author: "B", content: "Hi" }),
    post(`${room.api}/messages?wait=1`, { content: "Hi" }),
  ];
  expect((await Promise.all(calls)).map(({ body }) => body.error.message)).toEqual([
    "This call takes `after`, not `since`.",
    "This call takes `since`, not `after`.",
    "This call takes `wait`, not `waitForReply`.",
    "This call takes `waitForReply`, not `wait`.",
  ]);
});
