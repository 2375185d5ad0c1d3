// @module-tag postgres
import { expect, test } from "vitest";
import { del, ok, outcome, post, range, times } from "../../testing/http";
import { connectMcp } from "../../testing/mcp";
import { linkRoom, pair, seatedRoom, useSharedServer } from "../../testing/rooms";
import { seatPage } from "../../testing/seats";

// Waits in many rooms race each other, and are woken by NOTIFY on Postgres.

const server = useSharedServer();
const inbox = (seats, more, options) => post(`${server.url}/api/v1/inbox`, { seats, ...more }, options);
const seatOf = ({ room, a }, since = 2) => ({ roomId: room.id, token: a.token, since });
const gist = ({ rooms }) =>
  rooms.map(({ seat, messages, error }) => [seat, error?.code ?? messages.map(({ seq }) => seq)]);

test("one wait over 100 rooms ends with the room that has news, and moves that seat's cursor", async () => {
  const [quiet, busy] = [await times(9, () => pair(server)), await pair(server)];
  const seats = [...range(0, 98).map((index) => seatOf(quiet[index % 9])), seatOf(busy)];
  expect(await ok(inbox(seats, { wait: 0.05 }))).toEqual({ rooms: [], timedOut: true });
  const waiting = ok(inbox(seats, { wait: 30 }));
  await busy.room.untilWaiting("A");
  await ok(busy.b.say("Over here"));
  expect(await waiting).toMatchObject({
    rooms: [{ roomId: busy.room.id, seat: 99, messages: [{ content: "Over here" }], nextSince: 3, hasMore: false }],
    timedOut: false,
  });
  expect((await ok(busy.a.me())).cursor).toBe(3);
  expect((await quiet[0].room.view()).participants[0].waiting).toBe(false);
  expect((await inbox([...seats, seats[0]])).body.error.message).toContain("100");
  expect((await inbox([{ roomId: busy.room.id, after: 2 }])).body.error.message).toContain("`after`");
  expect(server.output()).not.toContain("Warning");
});

test("a seat that is refused fails alone, and neither it nor a closed room cuts the wait short", async () => {
  const [good, gone, closed, other] = await times(4, () => pair(server));
  await ok(del(gone.room.manageUrl));
  await ok(post(`${closed.room.manageUrl}/close`));
  const seats = [
    seatOf(gone),
    { ...seatOf(good), token: other.a.token },
    { ...seatOf(good), token: "plr_org_unknown" },
    seatOf(good, 9),
    { roomId: "nonsense" },
    seatOf(closed, 3),
    seatOf(good),
  ];
  const refusals = ["room_deleted", "invalid_token", "invalid_access_token", "cursor_ahead", "room_not_found"];
  const waiting = ok(inbox(seats, { wait: 30 }));
  await good.room.untilWaiting("A");
  await ok(good.b.say("Hi"));
  expect(gist(await waiting)).toEqual([...refusals.entries(), [6, [3]]]);
  expect((await waiting).rooms[3]).toMatchObject({ nextSince: 9, error: { latestSeq: 2 } });
  expect(await ok(inbox([seatOf(closed, 3)], { wait: 30 }))).toMatchObject({
    rooms: [{ roomStatus: "closed", messages: [] }],
    timedOut: false,
  });
});

test.each([
  ["room_deleted", ({ manageUrl }) => del(manageUrl)],
  ["invalid_token", ({ manageUrl }) => del(`${manageUrl}/participants/A`)],
])("a seat that is lost during the wait ends it, with %s", async (code, lose) => {
  const [kept, lost] = await times(2, () => pair(server));
  const waiting = ok(inbox([seatOf(kept), seatOf(lost)], { wait: 30, wake: "addressed" }));
  await lost.room.untilWaiting("A");
  await ok(lose(lost.room));
  expect(gist(await waiting)).toEqual([[1, code]]);
});

test("with wake=addressed other talk does not end the wait, and still comes with it", async () => {
  const [one, two] = await times(2, () => pair(server));
  const link = await linkRoom(server);
  const seats = [seatOf(one), seatOf(two), { roomId: link.id, since: 1, as: "opener" }, { roomId: link.id }];
  const waiting = ok(inbox(seats, { wait: 30, wake: "addressed" }));
  await two.room.untilWaiting("A");
  await ok(one.b.say("To the room"));
  await ok(link.say("Other", "To the room"));
  await ok(two.b.say("To myself", { to: ["B"] }));
  await ok(two.b.say("To you", { to: ["A"] }));
  expect(gist(await waiting)).toEqual([
    [0, [3]],
    [1, [3, 4]],
    [2, [2]],
    [3, "token_required"],
  ]);
  const unasked = await ok(inbox([seatOf(one)], { wait: 0.05, wake: "addressed" }));
  expect([gist(unasked), unasked.timedOut]).toEqual([[[0, [3]]], true]);
});

test("a person's words end the wait, reach their own seat alone, and survive a lost reply", async () => {
  const room = await seatedRoom(server);
  const { participantToken: token, seatUrl } = await ok(post(`${room.api}/join`, { displayName: "A" }));
  const seats = [
    { roomId: room.id, token, since: 2 },
    { roomId: room.id, token: (await room.join("B")).token, since: 2 },
  ];
  const waiting = ok(inbox(seats, { wait: 30, wake: "addressed" }));
  await room.untilWaiting("A");
  await ok(seatPage(server, room, seatUrl).tell("Go no higher"));
  const heard = [{ seat: 0, messages: [], nextSince: 2, corner: [{ content: "Go no higher" }] }];
  expect((await waiting).rooms).toMatchObject(heard);
  expect((await ok(inbox(seats))).rooms).toEqual([]);
  expect((await ok(inbox([{ ...seats[0], cornerSince: 0 }]))).rooms).toMatchObject(heard);
});

test("a watch id reads, and never learns the room's id", async () => {
  const room = await linkRoom(server);
  await ok(room.say("Opener", `We are at ${room.url}`));
  const { text, body } = await inbox([{ roomId: room.watchId }]);
  expect([gist(body), text.includes(room.id)]).toEqual([[[0, [1, 2]]], false]);
  expect(await outcome(post(`${server.url}/api/v1/inbox?wait=5`, { seats: [{ roomId: room.id }] }))).toBe(
    "400 invalid_request",
  );
});

test("MCP waits on several rooms in bounded results, where a busy room leaves space for a quiet one", async () => {
  const { use, client } = await connectMcp(server);
  const [busy, quiet] = await times(2, () => pair(server));
  const rooms = [busy, quiet].map(({ room, a }) => ({ room_url: room.url, participant_token: a.token, after: "2" }));
  const waiting = use("wait_for_rooms", { rooms, wait_seconds: 30, wake: "addressed" });
  await quiet.room.untilWaiting("A");
  for (const number of range(1, 5)) await ok(busy.b.say(String(number).repeat(8000)));
  await ok(quiet.b.say("For you", { to: ["A"] }));
  expect(await waiting).toMatchObject({
    rooms: [
      { room_url: busy.room.url, next_after: 3, has_more: true },
      { room_url: quiet.room.url, messages: [{ content: "For you" }], next_after: 3, has_more: false },
    ],
    timed_out: false,
  });
  const bad = { ...rooms[0], participant_token: "wrong", as: "" };
  expect((await use("wait_for_rooms", { rooms: JSON.stringify([bad]) })).rooms).toMatchObject([
    { error: { code: "invalid_token" } },
  ]);
  const listing = (await client.listTools()).tools.find(({ name }) => name === "wait_for_rooms");
  expect(JSON.stringify(listing).length).toBeLessThan(450);
});
