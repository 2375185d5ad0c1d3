import { describe, expect, test } from "vitest";
import { browser } from "../testing/accounts";
import { get, ok, outcome, post, request, times } from "../testing/http";
import { SEAT_PAGE_PROCEDURES } from "../testing/room-calls";
import { seatedRoom, useSharedServer } from "../testing/rooms";
import { documentOf, drafter, hostedSeat, seatPage } from "../testing/seats";
import { deal, holderOf, takeSeat } from "../testing/signers";

// What stands between a person and an approval that they did not mean. Links are taken in parallel here.

const server = useSharedServer();

describe("the link that an agent was given", () => {
  async function joined() {
    const room = await seatedRoom(server);
    const seller = await takeSeat(server, room, "Seller");
    await ok(seller.write(0, "Terms"));
    const { participantToken, seatUrl } = await ok(
      post(`${room.api}/join`, { displayName: "Buyer", personApproves: true }),
    );
    const page = seatPage(server, room, seatUrl);
    return { room, page, agent: holderOf(room, participantToken), take: (input) => page.act("seats.takeLink", input) };
  }

  test("shows the page, and neither approves nor changes a setting", async () => {
    const { room, page, agent } = await joined();
    await ok(agent.approve(1));
    const { linkIsAgents, approvalRequest } = await page.open();
    expect(linkIsAgents).toBe(true);
    const settings = Object.entries(SEAT_PAGE_PROCEDURES).filter(
      ([path]) => !/tell|keep|list|passkeyOptions/.test(path),
    );
    const refused = [
      holderOf(room, page.key).approve(1),
      request("PATCH", `${room.api}/me`, { json: { personApproves: false }, token: page.key }),
      ...settings.map(([path, input]) => page.act(path, input)),
    ];
    expect(await Promise.all(refused.map(outcome))).toEqual(refused.map(() => "403 link_from_agent"));
    await ok(page.tell("approve", approvalRequest.seq));
    expect((await documentOf(room)).parties[1].approved).toBe(false);
  });

  test("is swapped once, then says when, and leaves the agent its token", { tags: "postgres" }, async () => {
    const { room, page, agent, take } = await joined();
    const replies = await times(3, () => take({}));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 410, 410]);
    const { error } = (await browser(server).query("seats.open", { key: page.key })).body;
    expect(error.reason).toBe("seat_link_taken");
    expect(Math.abs(Date.parse(error.takenAt) - server.now())).toBeLessThan(60_000);
    expect(await outcome(page.approve(1))).toBe("401 invalid_token");
    const own = seatPage(server, room, replies.find(({ status }) => status === 200).body.seatUrl);
    expect((await own.open()).linkIsAgents).toBe(false);
    expect((await ok(own.approve(1))).parties[1].approved).toBe(true);
    await ok(agent.say("Still here"));
  });

  test("gives the new link again only to whoever repeats the secret key of the swap", async () => {
    const { take } = await joined();
    const idempotencyKey = crypto.randomUUID();
    const first = await ok(take({ idempotencyKey }));
    expect(await ok(take({ idempotencyKey }))).toEqual(first);
    expect(await outcome(take({ idempotencyKey: crypto.randomUUID() }))).toBe("410 seat_link_taken");
  });
});

describe("what a person is asked", () => {
  async function recommended() {
    const { room, seller, buyer } = await deal(server);
    await ok(buyer.setPersonApproves(true));
    await ok(seller.write(0, "Terms"));
    return { room, buyer, page: () => ok(buyer.person.page()) };
  }

  test.each(["question", "recommendation"])("both stay until each is answered, with the %s first", async (first) => {
    const { buyer, page } = await recommended();
    const acts = [() => buyer.ask("By when?"), () => buyer.approve(1)];
    for (const act of first === "question" ? acts : acts.toReversed()) await ok(act());
    const { question, approvalRequest } = await page();
    expect([question.content, approvalRequest.reason]).toEqual(["By when?", "Your agent recommends this version."]);
    await ok(buyer.person.tell("By Friday", { answers: question.seq }));
    expect(await page()).toMatchObject({ question: null, approvalRequest });
    await ok(buyer.ask("And where?"));
    await ok(buyer.person.approve(1));
    expect(await page()).toMatchObject({ question: { content: "And where?" }, approvalRequest: null });
  });

  test("typing Approve as a change approves nothing", async () => {
    const { room, buyer, page } = await recommended();
    await ok(buyer.approve(1));
    await ok(buyer.person.tell("Approve", { answers: (await page()).approvalRequest.seq }));
    expect((await documentOf(room)).parties[1].approved).toBe(false);
  });

  test("a reissued token's recommendation is not called the agent's", async () => {
    const { room, page } = await recommended();
    const { participant_token: token } = await ok(post(`${room.manageUrl}/participants/Buyer/token`, {}));
    await ok(holderOf(room, token).approve(1));
    expect((await page()).approvalRequest.reason).toMatch(/owner reissued/);
  });
});

test("every device compares with the last version that the seat wrote, approved or looked at", async () => {
  const { room, seller, buyer } = await deal(server);
  const { write } = drafter(room, seller);
  const known = async () => (await ok(buyer.person.page())).knownVersion;
  await ok(buyer.write(0, "One"));
  for (const text of ["Two", "Three"]) await ok(write({ text }));
  expect(await known()).toBe(1);
  await ok(buyer.person.act("seats.look", { version: 3 }));
  expect(await known()).toBe(1);
  // The person has not read what their agent wrote.
  await ok(buyer.write(3, "Four"));
  await ok(write({ text: "Five" }));
  expect(await known()).toBe(3);
  await ok(buyer.person.approve(5));
  await ok(write({ text: "Six" }));
  expect(await known()).toBe(5);
});

describe("a bargainer", () => {
  const terms = [
    { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
    { key: "start", options: ["March", "April"] },
  ];
  const mandate = { rent: { want: "low", target: 1150, limit: 1400 }, start: { scores: { March: 1 } } };
  const GOOD = { rent: 1100, start: "March" };

  async function facing(settings) {
    const room = await seatedRoom(server, { terms, ...settings });
    const landlord = drafter(room, await room.join("Landlord"));
    const offer = async (fields) => ok(landlord.approve((await ok(landlord.write(fields))).version));
    return {
      room,
      landlord,
      offer,
      join: () => hostedSeat(server, room, "Tenant", { mandate }, { personApproves: false }),
    };
  }
  const asked = async (page, version) =>
    await page.until(({ approvalRequest }) => approvalRequest?.version === version);

  test("does not trust the other side's words because its person made an offer on them", async () => {
    const { room, offer, join } = await facing();
    await offer({ text: "Admin fee: {{rent}}. The rent is 5000, from {{start}}.", values: GOOD });
    const page = await join();
    await asked(page, 1);
    await ok(page.act("documents.write", { baseVersion: 1, values: { ...GOOD, rent: 1000 } }));
    await offer({ values: { ...GOOD, rent: 1000 } });
    expect((await asked(page, 3)).approvalRequest.reason).toMatch(/does not judge the words/);
    expect((await room.view()).agreedBy).toEqual([]);
  });

  test("trusts the words of an offer that its person approved, though an earlier version stores them", async () => {
    const { landlord, offer, join } = await facing();
    await ok(landlord.write({ text: "The rent is {{rent}}, from {{start}}.", values: GOOD }));
    await ok(landlord.write({ values: { ...GOOD, rent: 1000 } }));
    const page = await join();
    await ok(page.approve(2));
    await offer({ values: { ...GOOD, rent: 950 } });
    expect((await page.until(({ room }) => room.agreedVersion)).room.agreedVersion).toBe(3);
  });

  test("leaves a version that drops a party to its person", async () => {
    const { room, offer, join } = await facing({ maxParticipants: 3 });
    await room.join("Guarantor");
    const page = await join();
    await page.until(({ document }) => document);
    await offer({ values: GOOD, parties: ["Landlord", "Tenant"] });
    await asked(page, 2);
    expect((await room.view()).agreedBy).toEqual([]);
  });

  test("recommends no amendment, and the page names each limit that it passes", async () => {
    const { offer, join } = await facing();
    await offer({ values: GOOD });
    const page = await join();
    await page.until(({ room }) => room.agreedVersion);
    await offer({ values: { rent: 1800, start: "April" } });
    expect(await asked(page, 2)).toMatchObject({
      approvalRequest: { reason: "This would change what was agreed. Your agent has not judged it." },
      pastLimits: [
        { key: "rent", value: "1800 EUR", limit: "1400 EUR" },
        { key: "start", value: "April", limit: null },
      ],
    });
  });

  test("is never shown a text whose figure differs from the value", async () => {
    const { room, landlord } = await facing();
    const { body } = await landlord.write({ text: "The rent is {{rent}}0 EUR", values: GOOD });
    expect(body.error).toMatchObject({ field: "text", message: expect.stringContaining("{{rent}}") });
    expect(await outcome(get(`${room.api}/document`))).toBe("404 version_not_found");
  });
});
