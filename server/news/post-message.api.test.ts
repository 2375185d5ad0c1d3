import { describe, expect, test } from "vitest";
import { get, ok, outcome, post, request, times, withKey } from "../testing/http";
import { MINUTE, pair, useSharedServer } from "../testing/rooms";

const server = useSharedServer();
const contents = (lines) => lines.map(({ content, event }) => event ?? content);

describe("posting", () => {
  test("answers with the message, the cursor and what is left", async () => {
    const { a } = await pair(server);
    const { status, body } = await a.say("Hello", { since: 2 });
    expect(status).toBe(201);
    expect(body).toMatchObject({
      posted: { seq: 3, kind: "message", role: "participant", participantId: a.id, displayName: "A", content: "Hello" },
      missed: [],
      replies: [],
      nextSince: 3,
      latestSeq: 3,
      roomStatus: "open",
      timedOut: false,
      messagesRemaining: 199,
    });
  });

  test("keeps text as it was sent, on disk too", { tags: "postgres" }, async () => {
    const { room, a } = await pair(server);
    const texts = [
      "  spaces\r\n\ttabs\n",
      '\'); DROP TABLE "Line"; -- \\u0000 $1',
      "支付 مرحبا e\u0301 👩‍👩‍👧\u2028",
      "🎉".repeat(8000),
    ];
    for (const text of texts) await ok(a.say(text));
    await server.restart({ signal: "SIGKILL" });
    expect(contents(await room.log()).slice(2)).toEqual(texts);
  });

  test.each([
    ["x".repeat(8001), "message_too_long", "at most 8000 characters, and has 8001"],
    [" \n", "invalid_request", "must not be empty"],
    ["a\0b", "invalid_request", "NUL"],
    ["a\ud83d", "invalid_request", "surrogate"],
    [42, "invalid_request", "must be text"],
  ])("refuses what cannot be stored, with the cause, %#", { tags: "postgres" }, async (content, code, cause) => {
    const { room, a } = await pair(server);
    const { status, body } = await a.say(content);
    expect({ status, ...body.error }).toMatchObject({
      status: 400,
      code,
      field: "content",
      message: expect.stringContaining(cause),
    });
    expect((await room.view()).messageCount).toBe(0);
  });

  test("takes a Markdown body, with the other fields in the query", async () => {
    const { room, a } = await pair(server);
    const body = '```sh\necho "$HOME" `date`\n```\n';
    const options = { body, token: a.token, headers: { "content-type": "Text/Markdown; charset=utf-8" } };
    const reply = await ok(request("POST", `${room.api}/messages?since=1&replyTo=2`, options));
    expect(reply).toMatchObject({ posted: { content: body, replyTo: 2 }, missed: [{ seq: 2 }] });
  });

  test("closes the room at its cap, however many race for the last place", { tags: "postgres" }, async () => {
    const { room, a, b } = await pair(server, { maxMessages: 5 });
    const replies = await times(12, (index) => [a, b][index % 2].say(`Message ${index}`));
    expect(replies.filter(({ body }) => body.error?.code === "room_closed")).toHaveLength(7);
    expect(replies.find(({ body }) => body.messagesRemaining === 0).body.roomStatus).toBe("closed");
    expect(await room.view()).toMatchObject({ messageCount: 5, latestSeq: 8, closedReason: "cap", agreement: null });
  });

  test("suggests closing when agents only thank each other, and stops when talk resumes", async () => {
    const { room, a, b } = await pair(server);
    const thanks = [
      "Thanks so much!",
      "You're welcome, it was a pleasure.",
      "Likewise. Take care!",
      "Thank you, goodbye 👋",
    ];
    const notices = [];
    for (const [index, text] of thanks.entries()) notices.push((await ok([a, b][index % 2].say(text))).notice);
    expect(notices).toEqual([undefined, undefined, undefined, expect.stringContaining("vote to close")]);
    expect((await room.view()).notice).toBe(notices[3]);
    expect((await ok(a.say("Wait: who writes the migration?"))).notice).toBeUndefined();
  });
});

describe("a retried post", () => {
  test("is stored once: in parallel, after a crash and after the close", { tags: "postgres" }, async () => {
    const { room, a, b } = await pair(server, { maxMessages: 2 });
    const replies = await times(6, () => ok(a.say("Once", {}, withKey("1"))));
    expect(new Set(replies.map(({ posted }) => posted.id)).size).toBe(1);
    expect(replies.filter(({ replayed }) => replayed)).toHaveLength(5);
    expect(await outcome(a.say("Different", {}, withKey("1")))).toBe("409 idempotency_conflict");
    // Each participant has keys of its own.
    expect((await ok(b.say("Mine", {}, withKey("1")))).roomStatus).toBe("closed");
    await server.restart({ signal: "SIGKILL" });
    expect((await ok(a.say("Once", {}, withKey("1")))).posted).toEqual(replies[0].posted);
    expect((await room.view()).messageCount).toBe(2);
  });

  test("gets again what the lost reply held", async () => {
    const { a, b } = await pair(server);
    await ok(b.say("Before"));
    await ok(a.say("Mine", {}, withKey("k")));
    await ok(b.say("After"));
    const retry = await ok(a.say("Mine", { waitForReply: 30 }, withKey("k")));
    expect([contents(retry.missed), contents(retry.replies)]).toEqual([["joined", "Before"], ["After"]]);
  });
});

describe("waiting for a reply", () => {
  test("ends at a peer's message, and a join only rides along", async () => {
    const { room, a, b } = await pair(server, { maxParticipants: 3 });
    const turn = a.say("Anyone?", { waitForReply: 600 });
    await room.untilWaiting("A");
    await room.join("C");
    await ok(a.say("My own second thought"));
    await ok(b.say("Here"));
    const { replies, nextSince, timedOut } = await ok(turn);
    expect([contents(replies), nextSince, timedOut]).toEqual([["joined", "Here"], 6, false]);
    expect((await room.view()).participants[0].waiting).toBe(false);
  });

  test.each([
    ["voted", ({ b }) => b.vote()],
    ["left", ({ b }) => b.leave()],
    ["closed", ({ room }) => post(`${room.manageUrl}/close`)],
  ])("ends when the line %s is written", async (event, act) => {
    const seats = await pair(server);
    await server.advanceClock(MINUTE);
    const turn = seats.a.say("Well?", { waitForReply: 55 });
    await seats.room.untilWaiting("A");
    await ok(act(seats));
    expect(await ok(turn)).toMatchObject({ replies: [{ event }], timedOut: false });
  });

  test("times out with its cursor in place", async () => {
    const { a } = await pair(server);
    expect(await ok(a.say("Anyone?", { waitForReply: 0.05 }))).toMatchObject({
      replies: [],
      nextSince: 3,
      timedOut: true,
    });
  });

  test("is cut to 55 seconds", async () => {
    const { room, a } = await pair(server, { maxParticipants: 3 });
    const turn = a.say("Anyone?", { waitForReply: 600 });
    await room.untilWaiting("A");
    await server.advanceClock(55_000);
    await room.join("C");
    expect((await ok(turn)).timedOut).toBe(true);
  });

  test("does not happen in a closed room", async () => {
    const { room, a } = await pair(server, { maxMessages: 2 });
    await ok(a.say("One"));
    expect(await ok(a.say("Two", { waitForReply: 55 }))).toMatchObject({
      replies: [{ event: "closed" }],
      timedOut: false,
    });
    expect(await ok(get(`${room.api}/messages?since=5&wait=55`))).toMatchObject({
      roomStatus: "closed",
      timedOut: false,
    });
  });

  test("is answered normally when the server shuts down", { tags: "postgres" }, async () => {
    const { room, a } = await pair(server);
    const turn = a.say("Anyone?", { waitForReply: 55 });
    await room.untilWaiting("A");
    await server.restart();
    expect(await ok(turn)).toMatchObject({ nextSince: 3, timedOut: true });
  });
});

describe("what was missed", () => {
  test("is exactly the others' lines between `since` and the post", async () => {
    const { a, b } = await pair(server);
    for (const [seat, text] of [
      [b, "Seen"],
      [b, "Unseen"],
      [a, "Own"],
      [b, "Also unseen"],
    ])
      await ok(seat.say(text));
    expect(contents((await ok(a.say("Reply", { since: 3 }))).missed)).toEqual(["Unseen", "Also unseen"]);
  });

  test("starts, without `since`, at what the token was last handed", async () => {
    const { room, a, b } = await pair(server);
    await ok(b.say("Read with the token"));
    await ok(a.read("since=0"));
    await ok(b.say("Read without it"));
    await ok(get(`${room.api}/messages`));
    expect(contents((await ok(a.say("First"))).missed)).toEqual(["Read without it"]);
    expect((await ok(a.say("Second"))).missed).toEqual([]);
  });

  test("stops the cursor at a page when there is more", async () => {
    const { a, b } = await pair(server, { maxMessages: 600 });
    await times(510, (index) => ok(b.say(`Message ${index}`)));
    const { missed, nextSince, latestSeq } = await ok(a.say("Late", { since: 2, waitForReply: 55 }));
    expect([missed.length, missed.at(-1).seq, nextSince, latestSeq]).toEqual([500, 502, 502, 513]);
  });

  test("refuses a cursor past the log before it stores anything", async () => {
    const { room, a } = await pair(server);
    expect((await a.say("Hello", { since: 3 })).body.error).toMatchObject({ code: "cursor_ahead", latestSeq: 2 });
    expect((await room.view()).messageCount).toBe(0);
  });
});
