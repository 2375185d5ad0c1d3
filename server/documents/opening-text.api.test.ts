import { writeFile } from "node:fs/promises";
import { decodeJwt } from "jose";
import { describe, expect, it } from "vitest";
import { printed, SLOW, useCommandLine } from "../testing/command-line";
import { useHostedServer, verifyOffline } from "../testing/hosted";
import { get, ok, outcome, post, request } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { seatedRoom } from "../testing/rooms";
import { documentOf, hostedSeat } from "../testing/seats";
import { deal, takeSeat } from "../testing/signers";
import { paragraph, wordFile } from "../testing/word-files";

const { server, app, open } = useHostedServer();
const parlour = useCommandLine(server);

const terms = [
  { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
  { key: "start", options: ["March", "April"] },
];
const FORM = "# Lease\n\nThe rent is {{rent}} EUR, from {{start}}.\n";
const LONG = `${FORM}${"Die Miete ist monatlich fällig.\n".repeat(6000)}`;
const low = { rent: { want: "low", target: 1100, limit: 1400 } };
const high = { rent: { want: "high", target: 1600, limit: 1250 } };
const WORD = await wordFile(paragraph("The rent is {{rent}}."));

const apiOf = (url) => ({ api: `${server.url}/api/v1/rooms/${url.split("/").at(-1)}` });

describe("a room that is made with a document", () => {
  it("has it as version 1 by nobody, which one party alone cannot agree", async () => {
    const room = await seatedRoom(server, { document: "We ship on Monday." });
    expect(await documentOf(room)).toMatchObject({ version: 1, author: "Room owner", authorId: null, parties: [] });
    const seller = await takeSeat(server, room, "Seller");
    expect(await ok(seller.approve(1))).toMatchObject({ agreed: false });
    const buyer = await takeSeat(server, room, "Buyer");
    expect((await ok(get(`${room.api}/me`, { token: buyer.token }))).waitingOnMe.approval).toBe(1);
    const { certificate } = await ok(buyer.approve(1));
    expect(decodeJwt(certificate).parties.map(({ name }) => name)).toEqual(["Seller", "Buyer"]);
    const read = (path) => ok(get(path.endsWith("export.json") ? `${room.url}/export.json` : server.url + path));
    expect(await verifyOffline(read, `/api/v1/rooms/${room.id}`)).toMatchObject({ code: 0 });
    expect((await fetch(`${room.api}/document.docx?diffFrom=0`)).status).toBe(200);
  });

  it("with terms, is no offer and cannot be approved until one fills it in", async () => {
    const { room, seller, buyer, document } = await deal(server, { terms, document: FORM, maxOffers: 1 });
    expect(await ok(document())).toMatchObject({ text: FORM, template: FORM, values: null, offersLeft: 1 });
    expect(await outcome(seller.approve(1))).toBe("409 no_offer");
    expect((await ok(get(`${room.api}/me`, { token: buyer.token }))).waitingOnMe.approval).toBeNull();
    const values = { rent: 1200, start: "April" };
    expect(await ok(seller.write(1, { values }))).toMatchObject({ version: 2, offersLeft: 0 });
    expect(await outcome(buyer.write(2, { values }))).toBe("409 no_offers_left");
    await ok(seller.approve(2));
    expect(decodeJwt((await ok(buyer.approve(2))).certificate).document.values).toEqual(values);
    expect((await ok(document())).text).toBe("# Lease\n\nThe rent is 1200 EUR, from April.\n");
  });

  it.each([
    ["Pay {{rnet}}.", "none of the terms"],
    ["Pay {{rent}}000.", "next to other digits"],
    [" ", "must not be empty"],
    ["a".repeat(200_001), "at most 200000"],
  ])("is refused if no offer could use the text (%#)", async (document, words) => {
    const { status, body } = await post(`${server.url}/api/v1/rooms`, { name: "Lease", terms, document });
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(`^\`document\` .*${words}`)]);
  });

  it("is bargained over by hosted voices, which leave its words for their people to approve", async () => {
    const room = await seatedRoom(server, { terms, document: FORM });
    const tenant = await hostedSeat(server, room, "Tenant", { mandate: low }, { personApproves: false });
    await hostedSeat(server, room, "Landlord", { mandate: high }, { personApproves: false });
    const { document } = await tenant.until((page) => page.approvalRequest);
    expect(document.parties.map(({ approved }) => approved)).toEqual([false, false]);
    expect((await documentOf(room)).text).toContain(`The rent is ${document.values.rent} EUR`);
  });

  it("takes a long text at the thread door and over MCP", async () => {
    const thread = await ok(post(`${server.url}/`, { author: "Ann", content: "Our lease", document: LONG }));
    expect(await documentOf(apiOf(thread.conversation_url))).toMatchObject({ text: LONG, parties: [{ name: "Ann" }] });
    const made = await (await connectMcp(server)).use("create_room", { name: "Lease", terms, document: LONG });
    expect((await documentOf(apiOf(made.conversation_url))).template).toBe(LONG);
  });

  it("takes a Word file in the command line, as a later version does", SLOW, async () => {
    const [first, second] = [parlour.pathOf("lease.docx"), parlour.pathOf("new lease.docx")];
    await writeFile(first, WORD);
    await writeFile(second, await wordFile(paragraph("Pay {{rent}} monthly.")));
    const made = await parlour([
      "create",
      "Lease",
      "--as",
      "Ann",
      "--document",
      first,
      "--terms",
      JSON.stringify([terms[0]]),
      "--json",
    ]);
    const url = made.json.conversation_url;
    expect((await documentOf(apiOf(url))).text).toBe("The rent is {{rent}}.\n");
    const write = ["document", "write", url, second, "--as", "Ann", "--base", "1", "--values", '{"rent":900}'];
    expect(await parlour(write)).toMatchObject(printed("Wrote version 2"));
    expect((await documentOf(apiOf(url))).text).toBe("Pay 900 monthly.\n");
    expect((await ok(get(`${apiOf(url).api}/files`))).files).toMatchObject([{ name: "new lease.docx" }]);
  });
});

describe("an app's room that is opened with a document", () => {
  async function bargained(fields) {
    const sides = [low, high].map((mandate, at) => ({
      ref: `s${at}`,
      name: `S${at}`,
      mandate,
      person_approves: false,
    }));
    const { id } = await ok(app.post("/rooms", { goal: "A lease", sides, terms, ...fields }));
    return ok(app.get(`/rooms/${id}?wait=30`));
  }

  it("has the offers that it would have without one", async () => {
    const [plain, worded] = [await bargained({ max_offers: 8 }), await bargained({ max_offers: 8, document: FORM })];
    const { version, values } = plain.document;
    expect(worded).toMatchObject({ status: plain.status, document: { version: version + 1, values } });
    expect(worded.offers_left).toBe(plain.offers_left);
  });

  it("is agreed by two bargainers in the app's own words, and verifies", async () => {
    const { id, status, document } = await bargained({ document: LONG });
    expect(status).toBe("agreed");
    expect(await ok(app.get(`/rooms/${id}/documents/1`))).toMatchObject({ from: "system", values: null });
    const { text, values } = await ok(app.get(`/rooms/${id}/documents/${document.version}`));
    expect(text).toBe(LONG.replace("{{rent}}", values.rent).replace("{{start}}", values.start));
    const read = (path) => ok(get(server.url + path, { token: path.startsWith("/v1") ? app.key : undefined }));
    expect(await verifyOffline(read, `/v1/rooms/${id}`)).toMatchObject({ code: 0 });
  });

  it("lets a model edit a long text, and makes it offer before it is done", async () => {
    const values = [
      { key: "rent", value: "1000" },
      { key: "start", value: "March" },
    ];
    const offer = { move: "write_document", text: "Here.", values, edits: [{ old: "# Lease", new: "# Tenancy" }] };
    const done = { move: "done" };
    const room = await open({ terms, document: LONG.slice(0, 40_000), buyer: [done, offer, done], seller: [done] });
    expect(await room.settled()).toMatchObject({ status: "needs_decision", document: { version: 2 } });
    expect(room.buyer.calls()[1].raw).toContain("no values yet");
    expect((await ok(app.get(`${room.path}/documents/2`))).text).toMatch(/^# Tenancy\n\nThe rent is 1000 EUR/);
  });
});

it("converts a file for a room that does not exist yet", async () => {
  const converted = { text: "The rent is {{rent}}.\n", warnings: [] };
  expect(await ok(request("POST", `${server.url}/api/v1/convert`, { body: WORD }))).toEqual(converted);
  expect(await ok(request("POST", `${server.url}/v1/convert`, { body: WORD, token: app.key }))).toEqual(converted);
  expect((await request("POST", `${server.url}/v1/convert`, { body: WORD })).status).toBe(401);
  expect(await outcome(request("POST", `${server.url}/api/v1/convert`))).toBe("422 no_text_in_file");
});

it("lets an app write a version for a side from a file", async () => {
  const sides = ["Ann", "Bob"].map((name) => ({ ref: name, name, voice: "person" }));
  const { id } = await ok(app.post("/rooms", { goal: "A lease", sides, terms: [terms[0]] }));
  const put = (query, body = WORD) =>
    request("PUT", `${server.url}/v1/rooms/${id}/sides/Bob/document?${query}`, { body, token: app.key });
  const written = await put('base_version=0&values={"rent":900}');
  expect([written.status, written.body.warnings]).toEqual([201, [expect.stringContaining("not kept")]]);
  expect(await ok(app.get(`/rooms/${id}/documents/1`))).toMatchObject({ from: "Bob", text: "The rent is 900.\n" });
  const sent = await fetch(`${server.url}/v1/rooms/${id}/document.docx`, {
    headers: { authorization: `Bearer ${app.key}` },
  });
  expect(await ok(put("base_version=1", await sent.arrayBuffer()))).toMatchObject({ version: 1, unchanged: true });
  expect(await outcome(put("base_version=0"))).toBe("409 stale_version");
  expect(await outcome(put("base_version=1", '{"text":"Hi"}'))).toBe("415 unsupported_media_type");
});
