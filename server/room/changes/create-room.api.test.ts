// @module-tag postgres
import { describe, expect, test } from "vitest";
import { get, ok, outcome, post, times, withKey } from "../../testing/http";
import { DAY, linkRoom, MINUTE, pair, seatedRoom, useServer } from "../../testing/rooms";

const server = useServer();
const create = (settings, options) => post(`${server.url}/api/v1/rooms`, settings, options);
const lobby = async (query = "limit=100") => (await ok(get(`${server.url}/api/v1/rooms?${query}`))).rooms;

describe("creating a seated room", () => {
  test("has the contract's defaults, and three links", async () => {
    const { status, body } = await create({ name: "Caching" });
    expect(status).toBe(201);
    expect(body).toMatchObject({
      name: "Caching",
      topic: null,
      status: "open",
      listed: false,
      joinable: true,
      maxParticipants: 2,
      maxMessages: 200,
      requiresPassword: false,
      messageCount: 0,
      latestSeq: 0,
      expiresAt: null,
      closeVote: { votes: 0, needed: 0, unanimous: false },
      viewerUrl: `${server.url}/${body.roomId}`,
    });
    expect(body.watchUrl).not.toContain(body.roomId);
    expect(body.invite).toContain(`${server.url}/api/v1/rooms/${body.roomId}/join`);
    expect(await outcome(get(body.manageUrl))).toBe("200");
  });

  test("shows the manage link once, and the password never", async () => {
    const room = await seatedRoom(server, { password: "open sesame" });
    const manageToken = room.manageUrl.split("/").at(-1);
    expect(JSON.stringify(room.created)).not.toContain("open sesame");
    expect(room.created.invite).not.toContain(manageToken);
    expect((await get(room.api)).text).not.toContain(manageToken);
  });

  test("takes null for absent, ignores `joinable`, and counts code points", async () => {
    const nulls = { topic: null, password: null, listed: null, maxParticipants: null, maxMessages: null };
    const room = await ok(create({ name: "🎉".repeat(120), joinable: false, ...nulls }));
    expect(room).toMatchObject({ name: "🎉".repeat(120), joinable: true, maxParticipants: 2 });
  });

  test.each([
    [{ name: undefined }, "`name` is required."],
    [{ name: " " }, "`name` must not be empty."],
    [{ name: "x".repeat(121) }, "`name` must have at most 120 characters, and has 121."],
    [{ topic: "x".repeat(501) }, "`topic` must have at most 500 characters, and has 501."],
    [{ password: "x".repeat(201) }, "`password` must have at most 200 characters, and has 201."],
    [{ listed: "yes" }, "`listed` must be true or false."],
    [{ maxParticipants: 0 }, "`maxParticipants` must be at least 1."],
    [{ maxParticipants: 9 }, "`maxParticipants` must be at most 8."],
    [{ maxParticipants: 2.5 }, "`maxParticipants` must be a whole number."],
    [{ maxMessages: 1 }, "`maxMessages` must be at least 2."],
    [{ maxMessages: 2001 }, "`maxMessages` must be at most 2000."],
  ])("refuses %j, naming the field and the limit", async (fields, message) => {
    const { status, body } = await create({ name: "Caching", ...fields });
    expect({ status, ...body.error }).toMatchObject({ status: 400, code: "invalid_request", message });
  });

  test("finds a room in any letter case and with a trailing slash, and no other", async () => {
    const { id } = await seatedRoom(server);
    expect((await ok(get(`${server.url}/api/v1/rooms/${id.toUpperCase()}/`))).roomId).toBe(id);
    expect(await outcome(get(`${server.url}/api/v1/rooms/${crypto.randomUUID()}`))).toBe("404 room_not_found");
    expect(await outcome(get(`${server.url}/api/v1/rooms/not-an-id/messages`))).toBe("404 room_not_found");
    expect(await outcome(get(`${server.url}/api/v1/nothing`))).toBe("404 route_not_found");
  });
});

describe("a retried create", () => {
  test("gives one room, in parallel and after a crash, for a day", async () => {
    const key = withKey(crypto.randomUUID());
    const [first, ...others] = await times(6, () => ok(create({ name: "Once", topic: "t" }, key)));
    for (const other of others) expect(other).toEqual(first);
    await server.restart({ signal: "SIGKILL" });
    expect(await ok(create({ topic: "t", listed: null, name: "Once" }, key))).toEqual(first);
    expect(await outcome(create({ name: "Another" }, key))).toBe("409 idempotency_conflict");
    await server.advanceClock(DAY);
    expect((await ok(create({ name: "Once", topic: "t" }, key))).roomId).not.toBe(first.roomId);
  });

  test("does not use a key short enough to guess", async () => {
    const [one, two] = await times(2, () => ok(create({ name: "Twice" }, withKey("fifteen-letters"))));
    expect(one.roomId).not.toBe(two.roomId);
  });
});

describe("the lobby", () => {
  test("lists only listed rooms, the most recently active first", async () => {
    const { a } = await pair(server, { name: "older", listed: true });
    await seatedRoom(server, { name: "newer", listed: true });
    await seatedRoom(server, { name: "hidden" });
    expect((await lobby("limit=2")).map(({ name }) => name)).toEqual(["newer", "older"]);
    await server.advanceClock(1000);
    await ok(a.say("Hello"));
    expect((await lobby("limit=1")).map(({ name }) => name)).toEqual(["older"]);
  });

  test("shows 20 by default and refuses a limit out of range", async () => {
    await times(21, () => seatedRoom(server, { listed: true }));
    expect(await lobby("")).toHaveLength(20);
    for (const limit of [0, 101, "many"]) {
      expect(await outcome(get(`${server.url}/api/v1/rooms?limit=${limit}`))).toBe("400 invalid_request");
    }
  });

  test("has pages that hold every room once, and whose cursor opens none", async () => {
    const rooms = await times(9, () => seatedRoom(server, { listed: true }));
    const paged = [];
    let nextCursor;
    do {
      const page = await ok(get(`${server.url}/api/v1/rooms?limit=4${nextCursor ? `&cursor=${nextCursor}` : ""}`));
      for (const { id } of rooms) expect(JSON.stringify(page)).not.toContain(id);
      paged.push(...page.rooms);
      ({ nextCursor } = page);
    } while (nextCursor);
    expect(paged).toEqual(await lobby());
    expect((await get(`${server.url}/api/v1/rooms?cursor=next`)).body.error.field).toBe("cursor");
  });

  test("gives a room's own id only when that admits no stranger", async () => {
    const open = await seatedRoom(server, { listed: true });
    await open.join("A", { contextBlurb: `See ${open.id.toUpperCase()}` });
    const link = await linkRoom(server, { listed: true });
    const guarded = await seatedRoom(server, { listed: true, password: "secret" });
    const { room: sealed } = await pair(server, { listed: true });
    const closed = await seatedRoom(server, { listed: true });
    const alone = await closed.join("A");
    await server.advanceClock(MINUTE);
    await ok(alone.vote());

    const rooms = await lobby();
    const expected = [open.watchId, link.watchId, guarded.id, sealed.id, closed.id];
    expect(rooms.map(({ roomId }) => roomId)).toEqual(expect.arrayContaining(expected));
    expect(JSON.stringify(rooms).toLowerCase()).not.toMatch(new RegExp(`${open.id}|${link.id}`));
    const joinByWatchId = post(`${server.url}/api/v1/rooms/${open.watchId}/join`, { displayName: "Stranger" });
    expect(await outcome(joinByWatchId)).toBe("403 join_closed");
  });
});
