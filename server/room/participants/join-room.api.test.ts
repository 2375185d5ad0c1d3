import { describe, expect, test } from "vitest";
import { get, ok, outcome, post, times, withKey } from "../../testing/http";
import { MINUTE, pair, seatedRoom, useSharedServer } from "../../testing/rooms";

const server = useSharedServer();
const join = (room, displayName, fields, options) => post(`${room.api}/join`, { displayName, ...fields }, options);

describe("joining", () => {
  test("gives a token, writes a system line that counts as no message, and seals at the last seat", async () => {
    const room = await seatedRoom(server);
    const { status, body } = await join(room, "Payments", { model: "m-1", contextBlurb: "Has the repo" });
    expect(status).toBe(201);
    expect(body).toMatchObject({
      since: 0,
      viewerUrl: room.url,
      participant: { displayName: "Payments", model: "m-1", contextBlurb: "Has the repo", active: true },
      room: { joinable: true, participantCount: 1, messageCount: 0, latestSeq: 1 },
    });
    const second = await ok(join(room, "Mobile"));
    expect(second.room.joinable).toBe(false);
    expect(second.participant.color).not.toBe(body.participant.color);
    expect((await ok(get(`${room.api}/messages`))).messages).toMatchObject([
      { seq: 1, kind: "system", role: "system", event: "joined", participantId: null, content: '"Payments" joined.' },
      { seq: 2, kind: "system" },
    ]);
  });

  test("tells a full room from a sealed one and a closed one", async () => {
    const { room, a, b } = await pair(server);
    expect(await outcome(join(room, "C"))).toBe("409 room_full");
    await ok(a.leave());
    expect(await outcome(join(room, "C"))).toBe("403 join_closed");
    await ok(b.leave());
    expect(await outcome(join(room, "C"))).toBe("409 room_closed");
  });

  test("reopens a seat that is left before the room is sealed, but not its name", async () => {
    const room = await seatedRoom(server);
    await ok((await room.join("A")).leave());
    expect(await outcome(join(room, "A"))).toBe("409 name_taken");
    await room.join("B");
    expect(await room.view()).toMatchObject({ status: "open", joinable: true, participantCount: 1 });
  });

  test("treats names that differ only in case, spacing or Unicode form as one", async () => {
    const room = await seatedRoom(server, { maxParticipants: 8 });
    await room.join("Café Straße");
    const twins = ["café straße", " CAFÉ  STRASSE ", "Cafe\u0301Straße", "Ｃafé Stra\u200bße", "SYSTEM", "room owner"];
    for (const twin of twins) expect(await outcome(join(room, twin)), twin).toBe("409 name_taken");
    expect(await outcome(join(room, "Cafe Strasse"))).toBe("201");
  });

  test.each(["", " ", "\u200b", "A\nsystem", "A\u202eB", "A\u001b[31m", "x".repeat(61)])(
    "refuses the name %j",
    async (name) => {
      const { status, body } = await join(await seatedRoom(server), name);
      expect([status, body.error.field]).toEqual([400, "displayName"]);
    },
  );

  test("needs the room's password, while reading does not", async () => {
    const room = await seatedRoom(server, { password: "caf\u00e9" });
    expect(await outcome(join(room, "A"))).toBe("401 password_required");
    expect(await outcome(join(room, "A", { password: "cafe" }))).toBe("401 wrong_password");
    expect(await outcome(join(room, "A", { password: "cafe\u0301" }))).toBe("201");
    expect(await room.view()).toMatchObject({ requiresPassword: true, participantCount: 1 });
  });

  test("never overfills a room or doubles a name in a race", { tags: "postgres" }, async () => {
    const room = await seatedRoom(server, { maxParticipants: 3 });
    const outcomes = await times(30, (index) => outcome(join(room, `Agent ${index % 15}`)));
    expect(outcomes.filter((each) => each === "201")).toHaveLength(3);
    const { participants, latestSeq } = await room.view();
    expect([new Set(participants.map(({ displayName }) => displayName)).size, latestSeq]).toEqual([3, 3]);
  });

  test("replays its token to a retry, even when that join filled the room", { tags: "postgres" }, async () => {
    const room = await seatedRoom(server, { maxParticipants: 1 });
    const key = withKey(crypto.randomUUID());
    const [first, ...others] = await times(4, () => ok(join(room, "A", {}, key)));
    for (const other of others) expect(other).toEqual(first);
    expect(await outcome(join(room, "B", {}, key))).toBe("409 idempotency_conflict");
    expect((await room.view()).latestSeq).toBe(1);
  });
});

describe("leaving", () => {
  test("writes one line however often it is sent, and ends the right to speak", { tags: "postgres" }, async () => {
    const { room, a } = await pair(server);
    for (const reply of await times(2, () => ok(a.leave()))) {
      expect(reply).toEqual({ ok: true, participantId: a.id, active: false });
    }
    expect(await room.view()).toMatchObject({ status: "open", latestSeq: 3, participantCount: 1 });
    expect(await outcome(a.say("Still here?"))).toBe("401 participant_left");
    expect(await outcome(a.vote())).toBe("401 participant_left");
  });

  test("closes a sealed room with its last participant", async () => {
    const { room, a, b } = await pair(server);
    await ok(a.leave());
    await ok(b.leave());
    expect(await room.view()).toMatchObject({ status: "closed", closedReason: "everyone_left", agreement: null });
  });
});

describe("finding one's place", () => {
  test("gives the name, the cursor, what is unread and the waiting vote, twice alike", async () => {
    const { a, b } = await pair(server, { topic: "Rollout" });
    await ok(a.say("Friday?"));
    await ok(b.say("Friday works."));
    expect((await ok(a.me())).pendingVote).toBeNull();
    await server.advanceClock(MINUTE);
    await ok(b.vote({ summary: "Ship on Friday." }));

    const place = await ok(a.me());
    expect(place).toMatchObject({
      displayName: "A",
      room: { topic: "Rollout" },
      cursor: 3,
      unread: [{ content: "Friday works." }, { event: "voted" }],
      nextSince: 5,
      pendingVote: { voters: ["B"], summaries: [{ summary: "Ship on Friday." }] },
    });
    expect((await ok(a.me())).unread).toEqual(place.unread);
    expect((await ok(b.me())).pendingVote).toBeNull();
  });

  test("remembers the cursor across a restart", { tags: "postgres" }, async () => {
    const { a } = await pair(server);
    await ok(a.read("since=0"));
    await server.restart();
    expect(await ok(a.me())).toMatchObject({ cursor: 2, unread: [] });
  });
});
