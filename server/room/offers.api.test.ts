import { expect, test } from "vitest";
import { useCommandLine } from "../testing/command-line";
import { useHostedServer } from "../testing/hosted";
import { get, ok, outcome, post, range, times } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { linkRoom, seatedRoom } from "../testing/rooms";
import { hostedSeat } from "../testing/seats";
import { deal, takeSeat } from "../testing/signers";

const { server, model, app, open } = useHostedServer(async () => ({ GUEST_MODEL_TOKENS: "100000000" }));
const parlour = useCommandLine(server);

const terms = [{ key: "rent", min: 900, max: 1800, step: 10 }];
const offer = (rent) => ({ values: { rent } });
const modelOffer = (rent) => ({
  move: "write_document",
  text: "My offer.",
  values: [{ key: "rent", value: `${rent}` }],
});
const NONE_LEFT = "409 no_offers_left";

test("every version uses an offer, one party wins the race for the last, and that can be approved", async () => {
  const { room, seller, buyer, document } = await deal(server, { terms, maxOffers: 3 });
  expect(room.created).toMatchObject({ maxOffers: 3, offersLeft: 3, invite: expect.stringContaining("make 3 offers") });
  expect((await ok(seller.write(0, { text: "Rent: {{rent}}", ...offer(1500) }))).offersLeft).toBe(2);
  await ok(buyer.write(1, { edits: [{ old: "Rent", new: "Monthly rent" }] }));
  expect((await ok(seller.read())).notice).toBe("1 offer is left, for all parties together.");

  const racing = await times(6, (index) => outcome([seller, buyer][index % 2].write(2, offer(1300 + 10 * index))));
  expect(racing.filter((each) => each === "201")).toHaveLength(1);
  for (const writer of [seller, buyer.person]) expect(await outcome(writer.write(3, offer(1000)))).toBe(NONE_LEFT);
  expect((await ok(document())).offersLeft).toBe(0);
  expect((await ok(buyer.say("Well?"))).notice).toBe("No offers are left. Version 3 can still be approved.");

  for (const party of [seller, buyer]) await ok(party.approve(3));
  expect((await buyer.write(3, offer(1000))).body.error.hint).toContain("What was agreed stands");
  expect((await room.view()).notice).toBeUndefined();
  expect((await ok(get(`${room.url}/export.json`))).room).toMatchObject({ max_offers: 3, offers_left: 0 });
});

test("every door sets the limit and shows what is left", async () => {
  const link = await linkRoom(server, { terms, max_offers: 5 });
  expect(await ok(get(link.url))).toMatchObject({ max_offers: 5, offers_left: 5 });

  const mcp = await connectMcp(server);
  const { conversation_url: room_url } = await mcp.use("create_room", { name: "Lease", terms, max_offers: 1 });
  const { participant_token, offers_left } = await mcp.use("join_room", { room_url, display_name: "A" });
  const write = (base_version) => ["write_document", { room_url, participant_token, base_version, ...offer(1000) }];
  expect([offers_left, (await mcp.use(...write(0))).offers_left]).toEqual([1, 0]);
  expect((await mcp.refusal(...write(1))).code).toBe("no_offers_left");

  const flags = ["--terms", JSON.stringify(terms), "--max-offers", "2", "--as", "A", "--json"];
  const { conversation_url: url } = (await parlour(["create", "Lease", ...flags])).json;
  const { stdout } = await parlour(["document", "edit", url, "--as", "A", "--values", '{"rent":1000}']);
  expect(stdout).toContain("Offers left for all parties together: 1.");
});

test("a room that could not reach its last offer is refused", async () => {
  const refused = async (fields) =>
    (await post(`${server.url}/api/v1/rooms`, { name: "A", ...fields })).body.error.field;
  expect(await refused({ maxOffers: 5 })).toBe("terms");
  for (const maxOffers of [0, 1.5, 201]) expect(await refused({ terms, maxOffers })).toBe("maxOffers");
  expect(await refused({ terms, maxOffers: 80, maxMessages: 80 })).toBe("maxMessages");
  expect((await seatedRoom(server, { terms, maxOffers: 200 })).created.maxMessages).toBe(800);
  const sides = ["a", "b"].map((ref) => ({ ref, name: ref, mandate: { rent: { want: "low" } } }));
  const tooFew = await app.post("/rooms", { goal: "Agree.", terms, sides, max_offers: 80, max_turns: 60 });
  expect(tooFew.body.error.field).toBe("max_turns");
});

test("an app's two models make all of 80 offers, and are told how many are left", { timeout: 120_000 }, async () => {
  const [buyer, seller] = [900, 1400].map((first) => range(0, 39).map((step) => modelOffer(first + 10 * step)));
  const room = await open({
    terms,
    max_offers: 80,
    buyer: [...buyer, { move: "done" }],
    seller: [...seller, { move: "done" }],
  });
  await expect.poll(async () => (await room.settled()).status, { timeout: 100_000 }).not.toBe("talking");
  expect(await room.view()).toMatchObject({ status: "needs_decision", offers_left: 0, document: { version: 80 } });
  expect(room.buyer.calls()[1].room.offers_left_for_all_parties).toBe(78);
  await ok(room.buyer.approve(80));
  expect(await ok(room.seller.approve(80))).toMatchObject({ status: "agreed", closed_reason: "agreed" });
});

test("a model that keeps offering when none is left is corrected, and then stopped", async () => {
  const room = await seatedRoom(server, { terms, maxOffers: 1 });
  const name = `Tenant ${crypto.randomUUID()}`;
  model.script(name, ...range(1, 10).map(() => modelOffer(1000)));
  const page = await hostedSeat(server, room, name, { brief: "Pay little." });
  await ok((await takeSeat(server, room, "Landlord")).write(0, offer(1500)));
  await page.until(({ hosted }) => hosted.stuck);
  expect(model.callsOf(name).map(({ raw }) => raw.includes("No offers are left"))).toEqual([false, true, true, true]);
  expect(await room.view()).toMatchObject({ documentVersion: 1, messageCount: 0 });
});

const tenant = { mandate: { rent: { want: "low", target: 1100, limit: 1400 } } };
const landlord = { mandate: { rent: { want: "high", target: 1600, limit: 1200 } } };

test("two bargainers agree within a few offers", async () => {
  const room = await seatedRoom(server, { terms, maxOffers: 6 });
  const page = await hostedSeat(server, room, "Tenant", tenant, { personApproves: false });
  await hostedSeat(server, room, "Landlord", landlord, { personApproves: false });
  const ended = await page.until(({ room, question, hosted }) => room.agreedVersion ?? question ?? hosted.stuck);
  expect(ended.room.agreedBy).toEqual(["Tenant", "Landlord"]);
});

test("a bargainer that cannot take the last offer asks its person", async () => {
  const room = await seatedRoom(server, { terms, maxOffers: 1 });
  await ok((await takeSeat(server, room, "Landlord")).write(0, offer(1500)));
  const page = await hostedSeat(server, room, "Tenant", tenant);
  const { question, hosted } = await page.until(({ question, hosted }) => question ?? hosted.stuck);
  expect([question.content, hosted.stuck]).toEqual([expect.stringContaining("allows no more offers"), null]);
});
