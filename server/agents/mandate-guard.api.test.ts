import { expect, test } from "vitest";
import { useCommandLine } from "../testing/command-line";
import { upload } from "../testing/files";
import { useHostedServer } from "../testing/hosted";
import { get, ok, outcome, post, request, times, withKey } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { linkRoom, seatedRoom } from "../testing/rooms";
import { done, say } from "../testing/scripted-model";
import { hostedSeat, seatPage } from "../testing/seats";
import { holderOf, signer, takeSeat } from "../testing/signers";

const { server, model, app } = useHostedServer(async () => ({ GUEST_MODEL_TOKENS: "100000000" }));
const parlour = useCommandLine(server);

const terms = [{ key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 }];
const atMost = (limit) => ({ rent: { want: "low", limit } });
/** No offer can be this figure, so a reply that holds it has given the limit away. */
const LIMIT = 1403.25;
const PAST = "409 past_limit";
const offer = (rent, more) => ({ values: { rent }, ...more });

/** The tenant's person has set a limit on the page. The landlord owns the room. */
async function lease() {
  const room = await seatedRoom(server, { terms });
  const [tenant, landlord] = [await takeSeat(server, room, "Tenant"), await takeSeat(server, room, "Landlord")];
  const setLimit = (limit) => ok(tenant.person.act("seats.setMandate", { mandate: atMost(limit) }));
  await setLimit(LIMIT);
  const asked = async () => (await ok(tenant.person.page())).corner.filter(({ from }) => from === "system");
  return { room, tenant, landlord, setLimit, asked, page: () => ok(tenant.person.page()) };
}

test("an agent cannot offer, reword, recommend or approve past a limit, and nobody else can tell", async () => {
  const { room, tenant, landlord, page } = await lease();
  await ok(landlord.write(0, offer(1500, { text: "The rent is {{rent}}." })));
  await ok(landlord.approve(1));
  const file = await ok(upload(room.api, "plan.txt", "A plan", { token: tenant.token }));
  const seenByLandlord = async () => [
    await room.log(),
    await ok(get(`${room.api}/files`)),
    await ok(landlord.corner()),
  ];
  const before = await seenByLandlord();

  const refusals = [
    await tenant.write(1, offer(1410)),
    await tenant.write(1, { edits: [{ old: "The rent", new: "Rent" }] }),
    await tenant.write(1, { files: [file.id] }),
    await tenant.approve(1),
    await signer(room, { headers: { "x-name-password": tenant.token } }).approve(1),
  ];
  await ok(tenant.setPersonApproves(true));
  refusals.push(await tenant.approve(1));
  for (const refusal of refusals) expect(await outcome(refusal)).toBe(PAST);
  expect(await seenByLandlord()).toEqual(before);
  expect(await page()).toMatchObject({ question: { asks: "held_limit" }, approvalRequest: null });

  const asTenant = { token: tenant.token };
  const reads = [`${room.api}/me`, `${room.api}/corner`, `${room.api}/document`, `${room.url}/export.json`];
  for (const reply of [...refusals, ...(await Promise.all(reads.map((url) => get(url, asTenant))))])
    expect(reply.text).not.toContain("1403.25");
  await ok(tenant.write(1, offer(1400)));
});

test("the person is asked once for a repeated attempt, is warned, and may go ahead", async () => {
  const { room, tenant, landlord, asked, page } = await lease();
  await ok(landlord.write(0, offer(1500)));
  await ok(landlord.approve(1));
  expect(await times(6, () => outcome(tenant.approve(1)))).toEqual(Array(6).fill(PAST));
  expect((await asked()).map(({ content }) => content)).toEqual([expect.stringContaining("approve version 1")]);
  expect((await page()).pastLimits).toEqual([{ key: "rent", value: "1500 EUR", limit: "1403.25 EUR" }]);

  // No answer loosens the limit.
  await ok(tenant.person.tell("Yes, go ahead", { answers: (await page()).question.seq }));
  expect(await outcome(tenant.approve(1))).toBe(PAST);
  expect((await ok(tenant.person.approve(1))).agreed).toBe(true);
  expect((await page()).question).toBeNull();

  await ok(landlord.write(1, offer(1490)));
  await ok(landlord.approve(2));
  expect(await outcome(tenant.approve(2))).toBe(PAST);
  expect((await room.view()).agreedVersion).toBe(1);
});

test("a parallel search gets ten answers, and a faulty request gets none", async () => {
  const { tenant, asked } = await lease();
  const faults = [{ files: [crypto.randomUUID()] }, { parties: ["Nobody", "Else"] }, { text: "{{nothing}}" }];
  for (const fault of faults)
    expect((await tenant.write(0, offer(1800, fault))).text).toBe((await tenant.write(0, offer(900, fault))).text);
  expect(await asked()).toEqual([]);

  const replies = await times(30, (index) => tenant.write(0, offer(1800 - 10 * index)));
  expect(replies.filter(({ body }) => body.error.message.includes("is past a limit"))).toHaveLength(10);
  expect(await asked()).toHaveLength(10);
  const [within, past] = [await tenant.write(0, offer(900)), await tenant.write(0, offer(1800))];
  expect([await outcome(within), within.text]).toEqual([PAST, past.text]);
  await ok(tenant.person.tell("Aim lower."));
  await ok(tenant.write(0, offer(900)));
});

test("an owner who reissues the token gets the same refusal for any values", async () => {
  const { room, tenant, asked } = await lease();
  const { participantToken } = await ok(
    tenant.person.act("owner.reissueToken", { manageToken: room.manageUrl.split("/").at(-1), participant: tenant.id }),
  );
  const owner = holderOf(room, participantToken);
  const [within, past] = [await owner.write(0, offer(900)), await owner.write(0, offer(1800))];
  expect([await outcome(within), within.text]).toEqual([PAST, past.text]);
  expect((await asked()).map(({ content }) => content)).toEqual([expect.stringContaining("owner reissued")]);

  const agent = holderOf(room, (await ok(tenant.person.setVoice("agent"))).token);
  expect(await outcome(agent.write(0, offer(1800)))).toBe(PAST);
  await ok(agent.write(0, offer(900)));
});

test("an agent that joined with a mandate cannot loosen it, read it or pass it with its seatUrl", async () => {
  const room = await linkRoom(server, { terms });
  const joined = await ok(post(`${room.api}/join`, { displayName: "Tenant", mandate: atMost(LIMIT) }));
  const [{ participantToken: token }, link] = [joined, seatPage(server, room, joined.seatUrl)];
  expect(await outcome(holderOf(room, link.key).write(0, offer(1500)))).toBe(PAST);
  expect(await outcome(link.act("seats.setMandate", { mandate: {} }))).toBe("403 link_from_agent");
  expect(await outcome(link.act("seats.setVoice", { voice: "agent", mandate: {} }))).toBe("403 link_from_agent");
  expect(await outcome(seatPage(server, room, token).act("seats.setMandate", { mandate: {} }))).toBe(
    "403 seat_page_required",
  );
  const json = { personApproves: false, mandate: {} };
  expect(await outcome(request("PATCH", `${room.api}/me`, { json, token }))).toBe("400 invalid_request");

  await ok(signer(room, { headers: { "x-name-password": "for Opener" } }).write(0, offer(1500)));
  expect(await link.open()).toMatchObject({ hasMandate: true, mandate: null, pastLimits: [] });
  expect(await outcome(holderOf(room, token).approve(1))).toBe(PAST);
});

test("a mandate is checked against the terms before the seat is taken", async () => {
  const [room, plain] = [await seatedRoom(server, { terms }), await seatedRoom(server)];
  const refused = async ({ api }, fields) =>
    (await post(`${api}/join`, { displayName: "A", ...fields })).body.error.field;
  expect(await refused(room, { mandate: { price: { want: "low" } } })).toBe("mandate.price");
  expect(await refused(room, { mandate: { rent: { limit: 1400 } } })).toBe("mandate.rent.want");
  expect(await refused(room, { mandate: atMost(1400), hosted: { mandate: atMost(1500) } })).toBe("mandate");
  expect(await refused(plain, { mandate: atMost(1400) })).toBe("mandate");
  expect((await room.view()).participants).toEqual([]);
});

test("tightening withdraws only an approval or a recommendation that is now past the limit", async () => {
  const { room, tenant, landlord, setLimit, page } = await lease();
  await ok(landlord.write(0, offer(1300)));
  await ok(tenant.approve(1));
  await setLimit(1300);
  expect((await page()).awaitsMyApproval).toBe(false);
  await setLimit(1290);
  expect((await room.log()).at(-1).content).toBe('"Tenant" withdrew the approval of version 1.');
  expect((await ok(landlord.approve(1))).agreed).toBe(false);

  await setLimit(1300);
  await ok(tenant.setPersonApproves(true));
  expect((await ok(tenant.approve(1))).recommended).toBe(true);
  await setLimit(1290);
  expect((await page()).approvalRequest).toBeNull();
});

test("a mandate outlasts a change of voice, and holds a hosted model that never sees it", async () => {
  const room = await seatedRoom(server, { terms });
  const name = `Tenant ${crypto.randomUUID()}`;
  const page = await hostedSeat(server, room, name, { mandate: atMost(LIMIT) });
  const agent = holderOf(room, (await ok(page.act("seats.setVoice", { voice: "agent" }))).token);
  expect(await outcome(agent.write(0, offer(1500)))).toBe(PAST);

  const talkedRound = { move: "write_document", text: "1600 it is.", values: [{ key: "rent", value: "1600" }] };
  model.script(name, talkedRound, done("Agreed."), say("That is too much."));
  await ok(page.act("seats.setVoice", { voice: "hosted", hosted: { brief: "Rent the flat." } }));
  await ok(page.act("seats.update", { personApproves: false }));
  const landlord = await takeSeat(server, room, "Landlord");
  await ok(landlord.write(0, offer(1700)));
  await ok(landlord.approve(1));
  for (const attempt of ['offer rent "1600 EUR"', "approve version 1"]) {
    const { question } = await page.until(({ question }) => question?.content.includes(attempt));
    await ok(page.tell("keep my limits", question.seq));
  }
  const said = async () => (await room.log()).filter(({ author }) => author === name).map(({ content }) => content);
  await expect.poll(said).toEqual(["That is too much."]);
  expect(await room.view()).toMatchObject({ documentVersion: 1, agreedBy: [] });
  for (const { raw } of model.callsOf(name)) expect(raw).not.toContain("1403.25");
});

test("the limit holds over MCP and the command line", async () => {
  const room = await seatedRoom(server, { terms });
  const mcp = await connectMcp(server);
  const joined = await mcp.use("join_room", { room_url: room.url, display_name: "A", mandate: atMost(1400) });
  const asA = { room_url: room.url, participant_token: joined.participant_token };
  expect((await mcp.refusal("write_document", { ...asA, base_version: 0, ...offer(1410) })).code).toBe("past_limit");

  const asB = [room.url, "--as", "B"];
  expect((await parlour(["join", ...asB, "--mandate", '{"rent":{"want":"high","limit":1450}}'])).code).toBe(0);
  const refused = await parlour(["document", "edit", ...asB, "--values", '{"rent":1440}']);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("past a limit")]);
  expect((await parlour(["join", ...asB, "--mandate", "{}"])).code).toBe(2);
  expect((await parlour(["document", "edit", ...asB, "--values", '{"rent":1450}'])).code).toBe(0);
  expect((await mcp.refusal("approve_document", { ...asA, version: 1 })).code).toBe("past_limit");
});

test("an app is asked when a side's agent passes its mandate, and can change it", async () => {
  const sides = [
    { ref: "t", name: "Tenant", voice: "agent", person_approves: false, mandate: atMost(LIMIT) },
    { ref: "l", name: "Landlord", voice: "person", mandate: { rent: { want: "high", limit: 1550 } } },
  ];
  const { id, seats } = await ok(app.post("/rooms", { goal: "Agree on the rent.", terms, sides }));
  const agent = holderOf({ api: `${server.url}/api/v1/rooms/${id}` }, seats[0].token);
  const setLimit = (limit, options) => app.post(`/rooms/${id}/sides/t/mandate`, { mandate: atMost(limit) }, options);
  expect(await outcome(agent.write(0, offer(1500)))).toBe(PAST);
  expect(await ok(app.get(`/rooms/${id}`))).toMatchObject({
    status: "needs_decision",
    pending_decision: { id: "t", options: ["keep my limits"] },
  });

  expect((await setLimit(5000)).body.error.field).toBe("mandate.rent.limit");
  const { key: token } = await app.keyWith(["rooms:read"]);
  expect((await setLimit(1500, { token })).status).toBe(403);
  expect((await ok(setLimit(1500, withKey("loosen")))).status).toBe("talking");
  await ok(agent.write(0, offer(1500)));
  await ok(agent.approve(1));
  expect((await ok(app.get(`/rooms/${id}`))).pending_decision.question).toContain("past your limits");
  expect(await ok(setLimit(1490))).toMatchObject({ document: { approvals: { t: false } }, pending_decision: null });
});
