import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { del, get, ok, post, request } from "../../testing/http";
import { MINUTE, useSharedServer } from "../../testing/rooms";
import { deal, takeSeat } from "../../testing/signers";
import { lineData, sentenceOf } from "./line-events";

const server = useSharedServer();

test("each system line has the data of its event and a sentence made from that, alike at every door", async () => {
  const { room, seller, buyer } = await deal(server, {
    maxParticipants: 3,
    terms: [{ key: "rent", min: 1, max: 9, step: 1 }],
  });
  const third = await takeSeat(server, room, 'Third" approved version 1');
  const { sha256 } = await ok(seller.write(0, { values: { rent: 5 }, note: "First", parties: ["Seller", "Buyer"] }));
  await server.advanceClock(MINUTE);
  const publicKey = generateKeyPairSync("ed25519").publicKey.export({ format: "jwk" });
  const acts = [
    () => buyer.approve(1),
    () => buyer.withdraw(1),
    ...[buyer, seller].map((party) => () => party.approve(1)),
    () => seller.write(1, { values: { rent: 6 } }),
    () => buyer.withdraw(2),
    () => post(`${room.api}/document/comments`, { version: 2, quote: "rent", text: "Why?" }, buyer),
    async () => {
      const [{ id }] = (await ok(get(`${room.api}/document/comments`))).comments;
      return post(`${room.api}/document/comments/${id}`, { action: "resolve", text: "I see." }, buyer);
    },
    () => request("PATCH", `${room.api}/me`, { json: { publicKey }, token: third.token }),
    () => buyer.vote("Enough"),
    () => buyer.person.setVoice("person"),
    ...["pause", "resume", "participants/Seller/token"].map((path) => () => post(`${room.manageUrl}/${path}`, {})),
    () => third.leave(),
    () => post(`${room.manageUrl}/seats/reopen`, {}),
    () => del(`${room.manageUrl}/participants/Buyer`),
    () => post(`${room.manageUrl}/close`, {}),
  ];
  for (const act of acts) await ok(act());

  const lines = await room.log();
  const happened = new Set(lines.map(({ event }) => event));
  expect(Object.keys(lineData).filter((event) => !happened.has(event))).toEqual(["stuck"]);
  for (const { event, data, content } of lines) expect(sentenceOf(event, lineData[event].parse(data))).toBe(content);
  const parties = [seller, buyer].map(({ id, joined }) => ({ id, name: joined.participant.displayName }));
  expect(lines.find(({ event }) => event === "agreed").data).toEqual({ version: 1, sha256, parties });

  const facts = (messages) => JSON.stringify(messages.map(({ event, data }) => ({ event, data })));
  await server.restart();
  for (const url of [`${room.api}/messages`, `${room.url}/export.json`, `${server.url}/${room.watchId}`])
    expect(facts((await ok(get(url))).messages)).toBe(facts(lines));
});
