import { describe, expect, test } from "vitest";
import { del, get, ok, outcome, post, times, withKey } from "../testing/http";
import { listenToSocket, listenToStream } from "../testing/listeners";
import { DAY, linkRoom, MINUTE, pair, useServer } from "../testing/rooms";
import { dumpTables } from "../testing/seed";

const CLOSED_PORT = "http://127.0.0.1:2/";
const server = useServer({ env: { OUTBOUND_ALLOW_HOSTS: new URL(CLOSED_PORT).host } });
const expiryOf = async (room) => Date.parse((await ok(get(room.url))).expires_at);
const extend = (room, expires_at, client_retry_id = "r-1") =>
  post(`${room.manageUrl}/retention`, { client_retry_id, expires_at });

const publicCalls = (room) => [
  ...["", "/agent", "/messages/1", "/export.md", "/export.json"].map((path) => get(room.url + path)),
  ...["", "/messages", "/stream"].map((path) => get(room.api + path)),
  get(`${server.url}/${room.watchId}`),
  room.say("Opener", "Too late"),
  post(`${room.api}/join`, { displayName: "Late" }),
  listenToSocket(`${room.url}/live`),
];
const outcomesOf = async (calls) => [...new Set(await Promise.all(calls.map(outcome)))];

async function tables() {
  let dump;
  await server.restart({ whileStopped: async (database) => void (dump = await dumpTables(database)) });
  return dump;
}

/** Gives a function that waits until the server next logs an erasure. */
function nextSweep() {
  const logged = server.output().length;
  return () => expect.poll(() => server.output().slice(logged)).toContain("Erased expired rooms");
}

/** A room with something in every table, and a reader of every kind. */
async function busyRoom() {
  const marker = crypto.randomUUID();
  const room = await linkRoom(server, { content: marker, listed: true });
  const { participantToken: token } = await ok(
    post(`${room.api}/join`, { displayName: marker }, withKey(crypto.randomUUID())),
  );
  await ok(extend(room, room.created.expires_at));
  const hook = { url: CLOSED_PORT, prompt: marker };
  const { webhook } = await ok(post(`${room.url}/webhooks`, hook, withKey(crypto.randomUUID())));
  await ok(post(`${room.url}/webhooks/${webhook.id}/test`));
  const [stream, live] = [await listenToStream(`${room.api}/stream`), await listenToSocket(`${room.url}/live`)];
  const waiting = outcome(get(`${room.url}?after=2&wait=55`, { token }));
  await room.untilWaiting(marker);

  async function expectReadersEnded(reason) {
    expect(await waiting).toBe(`410 ${reason}`);
    await expect.poll(() => stream.of("gone")).toMatchObject([{ error: { code: reason } }]);
    expect([await live.closed, live.frames.at(-1).type]).toEqual([1001, "conversation.expired"]);
  }
  return { room, expectReadersEnded, traces: new RegExp(`${room.id}|${room.watchId}|${webhook.id}|${marker}`) };
}

describe("expiry", () => {
  test("slides with each message, and with nothing else", async () => {
    const room = await linkRoom(server);
    const first = await expiryOf(room);
    await server.advanceClock(6 * DAY);
    await Promise.all([room.join("Joiner"), get(`${room.url}/export.json`), get(room.manageUrl)]);
    expect(await expiryOf(room)).toBe(first);
    const { message } = await ok(room.say("Opener", "Still here"));
    await server.advanceClock(6 * DAY);
    // The start sweeps, and finds that the room has moved on.
    await server.restart();
    expect(await expiryOf(room)).toBe(Date.parse(message.created_at) + 7 * DAY);
  });

  test("is found on access, ends every reader and leaves only a tombstone, for a day", async () => {
    const { room, expectReadersEnded, traces } = await busyRoom();
    const swept = nextSweep();
    await server.advanceClock(7 * DAY);
    expect((await get(`${server.url}/api/v1/rooms`)).text).not.toMatch(traces);
    expect(await outcomesOf([...publicCalls(room), get(room.manageUrl)])).toEqual(["410 room_expired"]);
    await expectReadersEnded("room_expired");
    expect(await outcome(del(room.manageUrl))).toBe("404 invalid_link");
    await swept();
    expect(await tables()).not.toMatch(traces);
    expect(await outcomesOf(publicCalls(room))).toEqual(["410 room_expired"]);
    await server.advanceClock(DAY);
    expect(await outcomesOf(publicCalls(room))).toEqual(["404 room_not_found"]);
  });

  test("erases a room that nobody visits, with no job queued for it", async () => {
    const room = await linkRoom(server);
    const swept = nextSweep();
    await server.advanceClock(7 * DAY);
    await server.restart();
    await swept();
    expect(await tables()).not.toContain(room.id);
  });

  test("is off in a seated room until its owner turns it on, which starts a full window", async () => {
    const { room } = await pair(server);
    const setExpiry = (enabled) => post(`${room.manageUrl}/expiry`, { enabled });
    await server.advanceClock(30 * DAY);
    expect((await ok(setExpiry(true))).retention.expiry_enabled).toBe(true);
    await server.advanceClock(6 * DAY);
    await ok(setExpiry(false));
    await server.advanceClock(6 * DAY);
    await ok(setExpiry(true));
    await server.advanceClock(7 * DAY);
    expect(await outcome(get(room.api))).toBe("410 room_expired");
    expect(await outcome(post(`${(await linkRoom(server)).manageUrl}/expiry`, { enabled: false }))).toBe(
      "400 invalid_request",
    );
  });
});

test("deletion erases at once, ends every reader, and kills the manage link", async () => {
  const { room, expectReadersEnded, traces } = await busyRoom();
  const bystander = await linkRoom(server);
  expect(await ok(del(room.manageUrl))).toMatchObject({ deleted: true });
  await expectReadersEnded("room_deleted");
  expect(await outcomesOf([...publicCalls(room), extend(room, room.created.expires_at)])).toEqual(["410 room_deleted"]);
  expect(await outcomesOf([get(room.manageUrl), del(room.manageUrl)])).toEqual(["404 invalid_link"]);
  const dump = await tables();
  expect(dump).not.toMatch(traces);
  expect(dump).toContain(bystander.id);
  expect(dump).not.toMatch(/plr_|for Opener/);
  expect(server.output()).not.toMatch(traces);
});

describe("an extension", () => {
  async function agedRoom() {
    const room = await linkRoom(server);
    await server.advanceClock(3 * DAY);
    const { minimum_expires_at, maximum_expires_at, server_now } = await ok(get(room.manageUrl));
    const [min, max] = [Date.parse(minimum_expires_at), Date.parse(maximum_expires_at)];
    expect([min, max]).toEqual([await expiryOf(room), Date.parse(server_now) + 7 * DAY]);
    return { room, min, max };
  }
  const iso = (ms) => new Date(ms).toISOString();

  test("keeps the room past its old expiry, and is recorded once", async () => {
    const { room, min, max } = await agedRoom();
    const replies = await times(3, () => extend(room, iso(max)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
    const { body: first } = replies.find(({ status }) => status === 201);
    expect(first).toMatchObject({
      old_expires_at: iso(min),
      result_expires_at: iso(max),
      coordination_cursor: 1,
      latest_message: 1,
    });

    await server.advanceClock(5 * DAY);
    const { expires_at } = await ok(room.say("Opener", "Past the old expiry"));
    const current = { current_expires_at: expires_at, current_latest_message: 2, current_coordination_cursor: 1 };
    expect(await ok(extend(room, iso(max)))).toMatchObject({ ...first, replayed: true, ...current });
    expect(await outcome(extend(room, expires_at))).toBe("409 idempotency_conflict");
  });

  test("takes its retry id from the header too", async () => {
    const { room, max } = await agedRoom();
    const send = () => outcome(post(`${room.manageUrl}/retention`, { expires_at: iso(max) }, withKey("k")));
    expect([await send(), await send()]).toEqual(["201", "200"]);
  });

  test("stays within its bounds, which the refusal names", async () => {
    const { room, min, max } = await agedRoom();
    for (const time of [min - 1, max + MINUTE]) {
      const { status, body } = await extend(room, iso(time));
      expect([status, body.error.reason, body.error.message]).toEqual([
        400,
        "retention_out_of_bounds",
        expect.stringContaining(iso(min)),
      ]);
    }
  });

  test("takes a time in any zone and usual spelling, but not without a zone", async () => {
    const { room, min } = await agedRoom();
    const day = iso(min + 2 * DAY).slice(0, 10);
    const spellings = [`${day}T09:00:00Z`, `${day}t09:00:00.000000z`, `${day} 11:00:00+02:00`, `${day}T04:00:00-0500`];
    for (const time of spellings) expect((await ok(extend(room, time))).expires_at).toBe(`${day}T09:00:00.000Z`);
    for (const time of [`${day}T09:00:00`, day, "next week"]) {
      expect((await extend(room, time)).body.error.message).toContain("with its zone");
    }
  });
});

test("`maximum` extends by a whole window, and its retry is a replay", async () => {
  const room = await linkRoom(server);
  const before = await expiryOf(room);
  await server.advanceClock(DAY);
  expect((await extend(room, "maximum")).status).toBe(201);
  const extended = await expiryOf(room);
  expect(extended).toBeGreaterThanOrEqual(before + DAY);
  await server.advanceClock(MINUTE);
  expect([(await extend(room, "maximum")).status, await expiryOf(room)]).toEqual([200, extended]);
});
