import { describe, expect, test } from "vitest";
import { CONTRACT, review } from "../testing/comments";
import { get, ok, outcome, post, range, times } from "../testing/http";
import { seatedRoom, useSharedServer } from "../testing/rooms";
import { documentOf, hostedSeat } from "../testing/seats";
import { deal, holderOf, takeSeat } from "../testing/signers";
import { COMMENT_LIMITS as LIMITS } from "./limits";

const server = useSharedServer();

test("the room's owner can neither close nor hide the other party's point", async () => {
  const { room, seller, buyer, listed } = await review(server);
  const made = await ok(buyer.comment(1, "unlimited", { text: "Why?" }));
  const manageToken = room.manageUrl.split("/").at(-1);
  expect((await holderOf(room, manageToken).actOn(made, "resolve")).status).toBe(401);
  const reissued = await ok(post(`${room.manageUrl}/participants/Buyer/token`));
  expect(await outcome(holderOf(room, reissued.participant_token).actOn(made, "resolve"))).toBe("403 not_your_comment");

  await ok(post(`${room.manageUrl}/seats/reopen`, { participant: "Buyer" }));
  await ok(seller.write(1, "Nothing is left."));
  expect(await listed("status=open")).toMatchObject({ openComments: 1, comments: [{ text: "Why?", outdated: true }] });
});

test.each([
  ["was removed", ({ room }) => post(`${room.manageUrl}/seats/reopen`, { participant: "Buyer" })],
  ["has left", ({ buyer }) => buyer.leave()],
])("a party resolves, under its own name, the comment of an author who %s", async (_, go) => {
  const { room, seller, buyer, listed } = await review(server, { maxParticipants: 3 });
  const onlooker = await takeSeat(server, room, "Onlooker");
  await ok(seller.write(1, { text: `${CONTRACT}\nThe end.\n`, parties: ["Seller", "Buyer"] }));
  const made = await ok(buyer.comment(2, "unlimited", { text: "Why?" }));
  await ok(go({ room, buyer }));
  expect(await outcome(onlooker.actOn(made, "resolve"))).toMatch(/not_a_party/);
  expect(await ok(seller.actOn(made, "resolve"))).toMatchObject({
    status: "resolved",
    author: "Buyer",
    closedBy: "Seller",
  });
  expect((await listed()).openComments).toBe(0);
});

test("a watcher reads the comments without the room's id, and writes none", async () => {
  const { room, buyer } = await review(server);
  await ok(buyer.comment(1, "8%", { text: `See ${room.url}`, replacement: room.id }));
  const watched = `${server.url}/${room.watchId}`;
  for (const path of ["/document/comments", "/me?as=Seller"]) {
    const { text } = await get(watched + path);
    expect([text.includes("8%"), text.includes(room.id.slice(0, 13))]).toEqual([true, false]);
  }
  expect((await post(`${watched}/document/comments`, { version: 1, quote: "8%", text: "Hi" })).status).toBe(403);
});

test("accepting changes the words that the suggestion shows, and no others", async () => {
  const text = "1. The fee is 130 days of work.\r\n\r\n2. Pay in 30 days.\r\n\r\n3. The **whole risk** is “yours”.\r\n";
  const { seller, buyer, text: now } = await review(server, {}, text);
  const comments = [
    { quote: "30 days", replacement: "60 days" },
    { quote: 'whole risk is "yours"', replacement: 'whole risk is "ours"' },
  ];
  const made = (await ok(buyer.sendComments({ version: 1, comments }))).comments;
  const shown = made.reduceRight(
    (all, { place, replacement }) => all.slice(0, place.start) + replacement + all.slice(place.end),
    text,
  );
  expect(made.map(({ place }) => text.slice(place.start, place.end))).toEqual(made.map(({ quote }) => quote));
  await ok(seller.sendComments({ actions: made.map(({ id }) => ({ id, action: "accept" })) }));
  expect([await now(), shown]).toEqual(Array(2).fill(text.replace("in 30", "in 60").replace("yours", "ours")));
  expect(await outcome(buyer.comment(2, "60 days", { start: 0, replacement: "1 day" }))).toBe("400 quote_not_found");
});

describe("in a room with terms", () => {
  const terms = [{ key: "rent", min: 100, max: 900, step: 10 }];
  const lease = (rent) => ({ text: "The rent is {{rent}} a month.\n\nPets are banned.", values: { rent } });
  const mandate = { rent: { want: "low", limit: 500 } };

  test("a suggestion keeps the value of a term, and cannot change it", async () => {
    const { seller, buyer, document } = await review(server, { terms }, lease(400));
    for (const [quote, replacement] of [
      ["400", "800"],
      ["is 400 a month", "is 4000 a month"],
      ["rent is ", "rent is 1"],
      [" a month", "0 a month"],
      [" a month", ",000 a month"],
      ["The rent is 400 a month.", ""],
      ["banned", "{{deposit}}"],
    ])
      expect(await outcome(seller.comment(1, quote, { replacement })), replacement).toBe("400 term_in_suggestion");
    const made = await ok(seller.comment(1, "is 400 a month", { replacement: "shall be 400 each month" }));
    await ok(buyer.actOn(made, "accept"));
    await ok(seller.write(2, { values: { rent: 450 } }));
    expect((await ok(document())).text).toContain("The rent shall be 450 each month.");
  });

  test("the text that the room was made with takes comments before the first offer", async () => {
    const { seller, buyer, document } = await deal(server, { terms, document: lease().text });
    await ok(buyer.comment(1, "{{rent}}", { text: "With heating?" }));
    const made = await ok(buyer.comment(1, "banned", { replacement: "welcome" }));
    await ok(buyer.comment(1, "is {{rent}} a", { replacement: "shall be {{rent}} a" }));
    expect(await outcome(buyer.comment(1, "{{rent}}", { replacement: "300" }))).toBe("400 term_in_suggestion");
    expect(await outcome(seller.actOn(made, "accept"))).toBe("409 no_offer");
    await ok(seller.write(1, { values: { rent: 400 } }));
    await ok(seller.actOn(made, "accept"));
    expect((await ok(document())).text).toBe("The rent is 400 a month.\n\nPets are welcome.");
  });

  test("an agent does not offer a value past its mandate by accepting other words", { tags: "postgres" }, async () => {
    const { seller, buyer, listed } = await review(server, { terms }, lease(800));
    await ok(buyer.person.act("seats.setMandate", { mandate }));
    const made = await ok(seller.comment(1, "banned", { replacement: "welcome" }));
    expect(await outcome(buyer.actOn(made, "accept", { text: "Gladly." }))).toBe("409 past_limit");
    expect(await listed()).toMatchObject({ version: 1, openComments: 1, comments: [{ replies: [] }] });
    await ok(buyer.actOn(made, "reply", { text: "First the rent." }));
    await ok(buyer.person.actOn(made, "accept"));
    expect(await outcome(buyer.approve(2))).toBe("409 past_limit");
  });

  test("the bargainer does not take its person's yes to other words for a yes to the values", async () => {
    const room = await seatedRoom(server, { terms });
    const seller = await takeSeat(server, room, "Seller");
    await ok(seller.write(0, lease(900)));
    const page = await hostedSeat(server, room, "Buyer", { mandate }, { personApproves: false });
    await expect.poll(async () => (await documentOf(room)).version).toBe(2);
    const made = await ok(seller.comment(2, "banned", { replacement: "welcome" }));
    // The seller's last offer is at the buyer's limit, and its person accepts the words while the bargainer waits.
    await ok(page.act("seats.setVoice", { voice: "person" }));
    await ok(seller.write(2, { values: { rent: 500 } }));
    await ok(holderOf(room, page.key).actOn(made, "accept"));
    await ok(page.act("seats.setVoice", { voice: "hosted", hosted: { mandate } }));
    await ok(seller.approve(4));
    await expect.poll(async () => (await documentOf(room)).version).toBe(5);
    expect((await documentOf(room)).values.rent).toBeLessThan(500);
  });
});

test("a flood uses up only its sender's allowance, and stops nobody from deciding", { tags: "postgres" }, async () => {
  const { room, seller, buyer, listed } = await review(server, { maxMessages: 10 });
  const many = (count) => range(1, count).map((number) => ({ quote: "8%", replacement: `${number}.5%` }));
  expect(await outcome(buyer.sendComments({ version: 1, comments: many(101) }))).toBe("400 invalid_request");
  expect(await outcome(buyer.comment(1, "8%", { text: "x".repeat(4001) }))).toBe("400 invalid_request");
  const sent = await times(5, () => outcome(buyer.sendComments({ version: 1, comments: many(LIMITS.perCall) })));
  expect(sent.sort()).toEqual(["200", "200", "200", ...Array(2).fill(expect.stringContaining("room_quota"))]);

  const { comments, openComments } = await listed();
  expect([openComments, comments[0].alternatives.length]).toEqual([LIMITS.commentsPerSeat, 20]);
  await ok(seller.comment(1, "unlimited", { text: "Mine still counts." }));
  await ok(buyer.actOn(comments[0], "resolve"));
  await ok(seller.actOn(comments[1], "accept"));
  expect((await listed()).openComments).toBe(1);
  await ok(seller.say("Still here."));
  for (const party of [seller, buyer]) await ok(party.approve(2));
  expect(await room.view()).toMatchObject({ status: "open", agreedVersion: 2 });
  expect((await documentOf(room)).text).toBe(CONTRACT.replace("8%", "2.5%"));
});
