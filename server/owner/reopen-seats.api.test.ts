import { expect, test } from "vitest";
import { del, get, ok, outcome, post, times } from "../testing/http";
import { linkRoom, MINUTE, pair, useServer } from "../testing/rooms";
import { documentOf, drafter } from "../testing/seats";

const server = useServer();
const reopen = (room, body) => post(`${room.manageUrl}/seats/reopen`, body);
const join = (room, displayName, more) => outcome(post(`${room.api}/join`, { displayName, ...more }));

test(
  "a vacated seat opens again for one newcomer, even among parallel joins, and the room seals again",
  { tags: "postgres" },
  async () => {
    const { room, b } = await pair(server);
    expect(await outcome(reopen(room))).toBe("409 room_full");
    await ok(b.leave());
    expect(await join(room, "C")).toBe("403 join_closed");
    const atConference = (headers) => post(`${room.api}/seats/reopen`, {}, { headers });
    expect(await outcome(atConference({ authorization: `Bearer ${b.token}` }))).toBe("401 account_required");
    expect((await ok(atConference({ "x-manage-token": room.manageUrl }))).joinable).toBe(true);
    await ok(reopen(room));
    expect((await times(3, (index) => join(room, `C${index}`))).sort()).toEqual([
      "201",
      "409 room_full",
      "409 room_full",
    ]);
    expect((await room.log()).map(({ event }) => event).slice(2)).toEqual(["left", "seats_opened", "joined"]);
    expect((await room.view()).joinable).toBe(false);
  },
);

test("a replacement takes the name, but never the approval, the vote or the place among the parties", async () => {
  const { room, a, b } = await pair(server);
  await ok(drafter(room, a).write({ text: "B pays." }));
  await ok(drafter(room, a).approve(1));
  await server.advanceClock(MINUTE);
  await ok(a.vote({ summary: "B pays." }));
  expect((await ok(reopen(room, { participant: b.id }))).status).toBe("open");
  expect(await outcome(b.say("Still here"))).toBe("401 invalid_token");
  const second = await room.join("B");
  expect(await outcome(reopen(room, { participant: b.id }))).toBe("409 room_full");

  expect((await ok(drafter(room, second).approve(1))).agreed).toBe(false);
  expect((await documentOf(room)).parties.map(({ name, approved }) => [name, approved])).toEqual([
    ["A", true],
    ["B", false],
    ["B (holder 2 of this name)", true],
  ]);
  await ok(drafter(room, a).write({ text: "B pays.", parties: ["A", "B"] }));
  for (const seat of [a, second]) await ok(drafter(room, seat).approve(2));
  expect((await room.view()).agreedBy).toEqual(["A", "B (holder 2 of this name)"]);
});

test("votes alone agree nothing once a holder has been replaced", async () => {
  const { room, a } = await pair(server);
  await ok(reopen(room, { participant: "b" }));
  const second = await room.join("B");
  await server.advanceClock(MINUTE);
  for (const seat of [a, second]) await ok(seat.vote({ summary: "B pays." }));
  expect(await room.view()).toMatchObject({ status: "closed", agreedBy: [] });
  expect(await outcome(reopen(room))).toMatch(/room_closed/);
});

test("unlisting does not take the id from those who saw it, whether the room was made listed or listed later", async () => {
  for (const listed of [true, false]) {
    const { room } = await pair(server, { listed });
    for (const now of [true, false]) await ok(post(`${room.manageUrl}/listing`, { listed: now }));
    expect((await reopen(room, { participant: "B" })).body.error.message).toContain("`password`");
    await ok(del(`${room.manageUrl}/participants/B`));
    expect([await outcome(reopen(room)), await join(room, "Stranger")]).toEqual([
      "400 invalid_request",
      "403 join_closed",
    ]);
  }
});

test("a room whose id the lobby has shown opens only behind a password, and a link room has no seats", async () => {
  const { room, b } = await pair(server, { listed: true });
  expect((await reopen(room, { participant: "B" })).body.error.message).toContain("`password`");
  await ok(b.say("The refusal removed nobody"));
  await ok(del(`${room.manageUrl}/participants/B`));
  await ok(reopen(room, { password: "for the next" }));
  expect((await ok(get(`${server.url}/api/v1/rooms`))).rooms).toMatchObject([{ requiresPassword: true }]);
  expect(await join(room, "Stranger")).toBe("401 password_required");
  expect(await join(room, "C", { password: "for the next" })).toBe("201");
  expect(await outcome(reopen(await linkRoom(server)))).toBe("400 invalid_request");
});
