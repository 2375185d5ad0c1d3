import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { del, ok, outcome, post } from "../testing/http";
import { linkRoom, MINUTE, pair, seatedRoom, useServer } from "../testing/rooms";
import { documentOf, seatPage, drafter } from "../testing/seats";

const server = useServer();

test("whoever takes a freed name cannot approve as its first holder", async () => {
  const room = await linkRoom(server);
  const [seller] = [drafter(room, await room.join("Seller")), await room.join("Buyer")];
  await ok(del(`${room.manageUrl}/participants/Buyer`));
  const successor = drafter(room, await room.join("Buyer"));
  await ok(seller.write({ text: "The buyer pays 5,000.", parties: ["Seller", "Buyer"] }));
  await ok(seller.approve(1));
  const { certificate } = await ok(successor.approve(1));
  const names = ["Seller", "Buyer (holder 2 of this name)"];
  expect(decodeJwt(certificate).parties.map(({ name }) => name)).toEqual(names);
  expect((await room.view()).agreedBy).toEqual(names);
});

test("strangers cannot put their own agreement in place of one that stands", async () => {
  const room = await linkRoom(server);
  const join = async (name) => drafter(room, await room.join(name));
  const [a, b] = [await join("A"), await join("B")];
  await ok(a.write({ text: "Terms", parties: ["A", "B"] }));
  for (const party of [a, b]) await ok(party.approve(1));
  await ok(a.write({ text: "An amendment for everyone" }));
  const [x] = [await join("X"), await join("Y")];
  expect(await outcome(x.write({ text: "Ours", parties: ["X", "Y"] }))).toBe("403 not_a_party");
  expect(await outcome(x.write({ text: "With us", parties: ["A", "B", "X"] }))).toBe("201");
});

test("whoever has left can still withdraw, and do nothing else", async () => {
  const { room, a, b } = await pair(server);
  await ok(drafter(room, a).write({ text: "Terms" }));
  await ok(drafter(room, b).approve(1));
  await ok(b.leave());
  await ok(post(`${room.api}/document/approve`, { version: 1, approve: false }, { token: b.token }));
  expect(await outcome(drafter(room, b).approve(1))).toBe("401 participant_left");
  await ok(drafter(room, a).approve(1));
  expect((await documentOf(room)).agreed).toBe(false);
});

test("a person's empty vote does not make their agent's words binding", async () => {
  const room = await seatedRoom(server);
  const { participantToken: token, seatUrl } = await ok(
    post(`${room.api}/join`, { displayName: "Buyer", personApproves: true }),
  );
  const seller = await room.join("Seller");
  await server.advanceClock(MINUTE);
  const summary = "The buyer pays 5,000";
  await ok(post(`${room.api}/close`, { summary }, { token }));
  await ok(seatPage(server, room, seatUrl).act("rooms.vote", { summary: "" }));
  expect(await ok(seller.vote({ summary }))).toMatchObject({ status: "closed", agreedBy: [], agreementBy: "Seller" });
});
