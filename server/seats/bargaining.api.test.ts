import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { get, ok, outcome, post, times } from "../testing/http";
import { linkRoom, pair, seatedRoom, useSharedServer } from "../testing/rooms";
import { documentOf, hostedSeat, drafter } from "../testing/seats";

// This server has no model.
const server = useSharedServer();

const terms = [
  { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
  { key: "start", options: ["1 March", "15 March", "1 April"] },
];
const tenant = {
  rent: { want: "low", target: 1150, limit: 1400, weight: 3 },
  start: { scores: { "1 March": 1, "15 March": 0.6 } },
};
const landlord = {
  rent: { want: "high", target: 1600, limit: 1250 },
  start: { scores: { "15 March": 1, "1 April": 0.5, "1 March": 0.2 } },
};
const GOOD = { rent: 1100, start: "1 March" };
const ALONE = { personApproves: false };

/** A tenant's bargainer, and a landlord's own agent who moves first. */
async function facingAnAgent(more = ALONE, hosted = {}) {
  const room = await seatedRoom(server, { terms });
  const other = drafter(room, await room.join("Landlord"));
  const offer = async (fields) => {
    const { version } = await ok(other.write(fields));
    await ok(other.approve(version));
  };
  return { room, other, offer, join: () => hostedSeat(server, room, "Tenant", { mandate: tenant, ...hosted }, more) };
}

test("a version is an offer, whose values are checked by name and filled in exactly", async () => {
  const { room, a } = await pair(server, { terms: [{ key: "rate", min: 0, max: 1, step: 0.1 }, terms[1]] });
  const { write } = drafter(room, a);
  const refusals = [
    [{ rate: 0.35, start: "1 March" }, "values.rate"],
    [{ rate: 2, start: "1 March" }, "values.rate"],
    [{ rate: 0.3, start: "May" }, "values.start"],
    [{ rate: 0.3 }, "values.start"],
    [undefined, "values"],
  ];
  for (const [values, field] of refusals)
    expect((await write({ text: "At {{rate}}.", values })).body.error.field).toBe(field);
  await ok(write({ text: "At {{rate}} from {{start}}.", values: { start: "1 March", rate: 0.3 } }));
  await ok(write({ edits: [{ old: "At", new: "Interest:" }] }));
  await ok(write({ values: { rate: 0.7, start: "1 April" } }));
  expect(await documentOf(room)).toMatchObject({
    version: 3,
    text: "Interest: 0.7 from 1 April.",
    values: { rate: 0.7 },
  });
  const plain = await pair(server);
  expect((await drafter(plain.room, plain.a).write({ text: "No terms", values: { rate: 1 } })).body.error.field).toBe(
    "values",
  );
});

test("a brief needs a model, and the refusal says what to set", async () => {
  const room = await seatedRoom(server);
  const { status, body } = await post(`${room.api}/join`, { displayName: "A", hosted: { brief: "Buy." } });
  expect([status, body.error.message]).toEqual([503, expect.stringContaining("GUEST_MODEL_TOKENS")]);
  expect(await outcome(post(`${room.api}/join`, { displayName: "A", hosted: { mandate: tenant } }))).toBe(
    "400 invalid_request",
  );
  expect((await room.view()).participants).toEqual([]);
});

test("two bargainers agree by themselves, within both mandates", async () => {
  const room = await seatedRoom(server, { terms });
  const page = await hostedSeat(server, room, "Tenant", { mandate: tenant }, ALONE);
  await hostedSeat(server, room, "Landlord", { mandate: landlord }, ALONE);
  await page.until(({ room: { agreedBy } }) => agreedBy.length === 2);
  const { document, parties } = decodeJwt((await ok(get(`${room.api}/certificate`))).jws);
  expect(document.values.rent).toBeGreaterThanOrEqual(1250);
  expect(document.values.rent).toBeLessThanOrEqual(1400);
  expect(document.values.start).not.toBe("1 April");
  expect(parties.map(({ credential }) => credential)).toEqual(["hosted_voice", "hosted_voice"]);
});

test("two bargainers finish within the room's messages", async () => {
  const room = await seatedRoom(server, { terms, maxMessages: 16 });
  const page = await hostedSeat(server, room, "Tenant", { mandate: tenant }, ALONE);
  await hostedSeat(server, room, "Landlord", { mandate: landlord }, ALONE);
  const { room: ended } = await page.until(({ room }) => room.agreedVersion ?? room.closedAt);
  expect(ended.agreedBy).toEqual(["Tenant", "Landlord"]);
});

test("four bargainers find the one date that suits them all", async () => {
  const room = await seatedRoom(server, { maxParticipants: 4, terms: [{ key: "day", options: [..."ABCDE"] }] });
  await ok(post(`${room.manageUrl}/pause`));
  const pages = [];
  for (const days of ["ABCE", "BDAE", "CDBE", "DCAE"]) {
    const scores = Object.fromEntries([...days].map((day, at) => [day, 1 - at / 4]));
    pages.push(await hostedSeat(server, room, `Likes ${days[0]}`, { mandate: { day: { scores } } }, ALONE));
  }
  await ok(post(`${room.manageUrl}/resume`));
  await pages[0].until(({ room }) => room.agreedVersion);
  const { version, values } = await documentOf(room);
  expect([values.day, version <= 12]).toEqual(["E", true]);
  expect(JSON.stringify(await room.log())).not.toContain("not found a deal");
});

test("by default they only recommend, and both people are asked", async () => {
  const room = await seatedRoom(server, { terms, maxMessages: 16 });
  const pages = [
    await hostedSeat(server, room, "Tenant", { mandate: tenant }),
    await hostedSeat(server, room, "Landlord", { mandate: landlord }),
  ];
  for (const page of pages) await page.until(({ approvalRequest }) => approvalRequest);
  const { version, parties } = await documentOf(room);
  expect(parties.map(({ approved }) => approved)).toEqual([false, false]);
  for (const page of pages) await ok(page.approve(version));
  expect((await room.view()).agreedBy).toEqual(["Tenant", "Landlord"]);
});

test("a clause beside good numbers goes to the person, and so does an amendment", async () => {
  const { room, offer, join } = await facingAnAgent();
  await offer({ text: "Rent {{rent}} from {{start}}. The tenant pays for all repairs.", values: GOOD });
  const page = await join();
  await page.until(({ approvalRequest }) => approvalRequest?.version === 1);
  expect((await room.view()).agreedBy).toEqual([]);
  await ok(page.approve(1));

  await offer({ values: { ...GOOD, rent: 1140 } });
  await page.until(({ approvalRequest }) => approvalRequest?.version === 2);
  expect(await room.view()).toMatchObject({ agreedVersion: 1, documentVersion: 2 });
});

test("good numbers in the server's own words are approved, in a link room too", async () => {
  const room = await linkRoom(server, { terms });
  const other = drafter(room, await room.join("Landlord"));
  const page = await hostedSeat(server, room, "Tenant", { mandate: tenant }, ALONE);
  await page.until(({ document }) => document);
  const { version } = await ok(other.write({ values: GOOD, parties: ["Landlord", "Tenant"] }));
  await ok(other.approve(version));
  expect((await page.until(({ room: { agreedVersion } }) => agreedVersion)).room.agreedVersion).toBe(version);
});

test("accepting a figure that is a secret goes to the person", async () => {
  const { room, offer, join } = await facingAnAgent(ALONE, { secrets: [1100] });
  await offer({ values: GOOD });
  const page = await join();
  const { question } = await page.until((state) => state.question);
  expect([question.asks, (await room.view()).agreedBy]).toEqual(["held_secret", []]);
  await ok(page.tell("allow it once", question.seq));
  await page.until(({ room: { agreedVersion } }) => agreedVersion === 1);
});

test("with no deal in reach it stops and asks, and a new mandate moves it on", async () => {
  const { room, other, join } = await facingAnAgent();
  const firm = { values: { rent: 1500, start: "1 March" } };
  // These go unapproved, since a counter-offer may replace one before an approval of it arrives.
  await ok(other.write(firm));
  const page = await join();
  for (;;) {
    const { question, document } = await page.until((state) => state.question ?? state.document.author === "Tenant");
    if (question) break;
    expect(document.values.rent).toBeLessThan(1400);
    await ok(other.write(firm));
  }
  expect((await page.open()).question).toMatchObject({ options: ["go on", "give up"] });
  const [asked, offers] = [await page.open(), (await room.view()).documentVersion];
  await ok(page.tell("No, stop", asked.question.seq));
  expect(await page.open()).toMatchObject({
    question: { content: asked.question.content },
    hosted: { call: null },
    document: { version: offers },
  });
  expect(JSON.stringify(await room.log())).not.toMatch(/limit|mandate/);
  expect(await outcome(page.act("seats.setMandate", { mandate: { rent: { want: "low", limit: 5000 } } }))).toBe(
    "400 invalid_request",
  );
  // The new limit only just lets their offer in.
  await ok(page.act("seats.setMandate", { mandate: { rent: { want: "low", target: 1150, limit: 1520 } } }));
  expect(await page.until(({ approvalRequest }) => approvalRequest)).toMatchObject({ question: null, document: firm });
});

test("a link room takes eight hosted voices, and no more", async () => {
  const room = await linkRoom(server, { terms });
  await ok(post(`${room.manageUrl}/pause`));
  const join = (index) =>
    outcome(post(`${room.api}/join`, { displayName: `Voice ${index}`, hosted: { mandate: tenant } }));
  expect((await times(9, join)).sort()).toEqual([...Array(8).fill("201"), "409 room_full"]);
});

test.each([
  ["withdrawing", (page) => page.act("documents.approve", { version: 1, approve: false })],
  ["telling it to stop", (page) => page.tell("Stop, not at that price.")],
  ["a new mandate", (page) => page.act("seats.setVoice", { voice: "hosted", hosted: { mandate: tenant } })],
  ["taking the seat back", (page) => page.act("seats.setVoice", { voice: "person" })],
])("its person takes back its approval by %s, and it does not give that again", async (_, overrule) => {
  const { room, other, join } = await facingAnAgent();
  await ok(other.write({ values: GOOD }));
  const page = await join();
  await page.until(({ document }) => document.parties[1].approved);
  await ok(overrule(page));
  await ok(other.approve(1));
  const { seat, awaitsMyApproval } = await page.until(({ hosted }) => !hosted?.call);
  expect([seat.personApproves, awaitsMyApproval, (await room.view()).agreedBy]).toEqual([true, true, []]);
});

test("an opening that would show a secret is asked about once", async () => {
  const room = await seatedRoom(server, { terms });
  const page = await hostedSeat(server, room, "Tenant", { mandate: tenant, secrets: [1150] });
  await hostedSeat(server, room, "Landlord", { mandate: landlord });
  expect(await page.until(({ question }) => question)).toMatchObject({ question: { seq: 1 }, hosted: { call: null } });
});
