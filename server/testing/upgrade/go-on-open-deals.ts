import { expect, test } from "vitest";
import { agree, approving, fromPage, openingPage, writing } from "./deal-calls";
import { saveProof, verifyProof } from "./saved-proof";
import { takeSeat } from "./seed-deal-rooms";

/** These tests continue a release's unfinished deals under today's rules of consent. */
export function testOpenDeals(client, made) {
  const { send, get, post, ok } = client;
  const pageOf = async (pageKey) => (await ok(openingPage(pageKey))).result.data;
  const approvalFromPage = (room, pageKey, version) => fromPage(room, pageKey, "documents.approve", { version });
  const expectVerified = async (room) => verifyProof(await saveProof(client, room));

  /** Swaps the link that an agent was given for one of the person's own, and gives its key. */
  async function takeLink(room, name) {
    const input = { idempotencyKey: `a key that nobody could guess: ${name}` };
    const { result } = await ok(fromPage(room, room.seats[name].pageKey, "seats.takeLink", input));
    return result.data.seatUrl.split("/").at(-1);
  }

  test("an approval that was given stands, and the version is agreed today", async () => {
    const room = made.openDeals.halfApproved;
    expect(await ok(approving(room, "Seller", 1))).toMatchObject({ agreed: true });
    await expectVerified(room);
  });

  test.each(["approverRemoved", "approverReissued", "approverShutOut"])(
    "in the room %s, the approval of the party that lost its credential binds it to nothing",
    async (name) => {
      const room = made.openDeals[name];
      const reply = await ok(approving(room, "Seller", 1));
      expect(reply).toMatchObject({ agreed: false, agreedVersion: null });
      expect(reply.parties).toContainEqual(expect.objectContaining({ name: "Buyer", approved: false }));
      expect((await send({ path: `${room.api}/certificate`, ...room.reader })).status).toBe(404);
    },
  );

  test("the export of a room whose old approval was withdrawn verifies", async () => {
    const room = made.openDeals.approverRemoved;
    await post(`${room.manage}/seats/reopen`);
    await takeSeat(client, room, "Buyer");
    await agree(client, room, ["Buyer", "Seller"], { baseVersion: 1, parties: ["Buyer", "Seller"] });
    await expectVerified(room);
  });

  test("a pending amendment that leaves a party out cannot be agreed, and one that has them all can", async () => {
    const room = made.openDeals.amendmentLeavesOut;
    const { status, body } = await send(approving(room, "Seller", 2));
    expect([status, body.error?.code]).toEqual([409, "party_left_out"]);
    const names = ["Guarantor", "Seller", "Buyer"];
    expect(await get(room.api)).toMatchObject({ agreedVersion: 1, agreedBy: ["Seller", "Buyer", "Guarantor"] });
    const amended = await agree(client, room, names, { baseVersion: 2, text: "Price: 800", parties: names });
    expect(amended).toMatchObject({ agreedVersion: 3 });
    await expectVerified(room);
  });

  test("two seats whose names look alike both go on, as two parties", async () => {
    const room = made.openDeals.lookAlikes;
    const names = Object.keys(room.seats);
    for (const name of names) await post(`${room.api}/messages`, { content: name }, room.seats[name].credential);
    const { messages } = await get(`/${room.id}`);
    expect(messages.slice(-3)).toMatchObject(names.map((name) => ({ author: name, content: name })));

    await ok(writing(room, "Buyer", { baseVersion: 0, text: "Price: 900", parties: names }));
    for (const name of names) expect((await ok(approving(room, name, 1))).agreed).toBe(name === names.at(-1));
    expect((await get(room.api)).agreedBy).toEqual(names);
    await expectVerified(room);
  });

  test("a person's own link approves, and one that an agent was given has to be taken first", async () => {
    const room = made.openDeals.threeLinks;
    for (const name of ["Person", "Handed over"]) await ok(approvalFromPage(room, room.seats[name].pageKey, 1));
    const { pageKey } = room.seats.Agent;
    expect((await pageOf(pageKey)).seat.displayName).toBe("Agent");
    expect((await send(approvalFromPage(room, pageKey, 1))).body.error.data.reason).toBe("link_from_agent");

    await ok(approvalFromPage(room, await takeLink(room, "Agent"), 1));
    const [{ parties }] = await expectVerified(room);
    expect(parties.map(({ name, credential, linkViaAgent = false }) => [name, credential, linkViaAgent])).toEqual([
      ["Agent", "seat_page", true],
      ["Person", "seat_page", false],
      ["Handed over", "seat_page", false],
    ]);
  });

  test("an agent's open question and its request for approval are answered", async () => {
    const room = made.openDeals.peopleAsked;
    const [seller, buyer] = [await takeLink(room, "Seller"), await takeLink(room, "Buyer")];
    const { question } = await pageOf(seller);
    expect(question).toMatchObject({ content: "Is 900 enough?", options: ["Yes", "No"] });
    await ok(fromPage(room, seller, "corner.tell", { content: "Yes", answers: question.seq }));
    const corner = await get(`${room.api}/corner`, room.seats.Seller.credential);
    expect(corner.corner.at(-1)).toMatchObject({ from: "person", content: "Yes" });

    expect((await pageOf(buyer)).approvalRequest).toMatchObject({ version: 1 });
    await ok(approvalFromPage(room, buyer, 1));
    expect(await ok(approving(room, "Seller", 1))).toMatchObject({ agreed: true });
    for (const key of [seller, buyer])
      expect(await pageOf(key)).toMatchObject({ question: null, approvalRequest: null });
  });

  test("a standing vote still counts, and the same summary from both closes the room with no agreement", async () => {
    const { api, seats } = made.openDeals.withStandingVote;
    const closed = await post(`${api}/close`, { summary: "We drop it." }, seats.Seller.credential);
    expect(closed).toMatchObject({ status: "closed", closedReason: "vote", agreement: "We drop it.", agreedBy: [] });
  });
}
