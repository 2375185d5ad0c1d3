import { createHash, randomUUID } from "node:crypto";
import { applyPatch } from "diff";
import { compactVerify, createLocalJWKSet } from "jose";
import { describe, expect, test } from "vitest";
import { TranscriptDigest } from "../../documents/transcript-digest";
import { del, get, ok, outcome, post, range, readsDuring, withKey } from "../../testing/http";
import { connectMcp } from "../../testing/mcp";
import { linkRoom, seatedRoom } from "../../testing/rooms";
import { deal, holderOf, signer, takeSeat } from "../../testing/signers";
import { addWebhook, useSharedHookedServer } from "../../testing/webhooks";

const { server, receiver } = useSharedHookedServer();
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const errorOf = async (pending) => (await pending).body.error;
const approvals = ({ parties }) => parties.map(({ name, approved }) => `${name} ${approved}`);
const TERMS = [
  { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
  { key: "start", options: ["1 March", "1 April"] },
];

async function payloadOf(jws) {
  const keys = createLocalJWKSet(await ok(get(`${server.url}/.well-known/jwks.json`)));
  return JSON.parse(Buffer.from((await compactVerify(jws, keys)).payload).toString());
}

describe("writing", () => {
  test(
    "takes 200,000 characters of any script, as Markdown or as escaped JSON, and not one more",
    { tags: "postgres" },
    async () => {
      const { room, seller, document } = await deal(server);
      const [cjk, emoji] = ["契約".repeat(100_000), "😀".repeat(200_000)];
      const written = await seller.upload("baseVersion=0", cjk);
      expect([written.status, written.body]).toEqual([201, { version: 1, sha256: sha256(cjk) }]);
      const escaped = `{"baseVersion":1,"text":"${"\\ud83d\\ude00".repeat(200_000)}"}`;
      await ok(seller.write(1, {}, { json: undefined, body: escaped }));
      expect((await ok(document("version=1"))).text).toBe(cjk);
      expect((await ok(document())).text).toBe(emoji);

      expect((await errorOf(seller.write(2, `${cjk}。`))).message).toBe(
        "`text` must have at most 200000 characters, and has 200001.",
      );
      expect((await errorOf(seller.write(2, { edits: [{ old: emoji, new: " " }] }))).code).toBe("invalid_request");
      expect(await outcome(seller.upload("baseVersion=2", "x".repeat(1024 * 1024 + 1)))).toBe("413 body_too_large");
      expect((await room.view()).documentVersion).toBe(2);
    },
  );

  test("stops at 200 versions, and the last can still be agreed", async () => {
    const { room, seller, buyer } = await deal(server);
    for (const version of range(1, 200)) await ok(seller.write(version - 1, `Draft ${version}`));
    expect(await outcome(seller.write(200, "One more"))).toBe("409 too_many_versions");
    await ok(seller.approve(200));
    expect((await ok(buyer.approve(200))).agreed).toBe(true);
    expect((await ok(get(`${room.api}/document/versions`))).versions.map(({ version }) => version)).toEqual(
      range(1, 200),
    );
  });

  test("makes edits in order, and names the one that is missing or ambiguous", async () => {
    const { seller, buyer, document } = await deal(server);
    const edit = (base, ...pairs) => buyer.write(base, { edits: pairs.map(([old, made]) => ({ old, new: made })) });
    expect(await outcome(edit(0, ["a", "b"]))).toBe("409 no_document");
    await ok(seller.write(0, "Price: 500.\nDeposit: 500.\n"));
    expect(await errorOf(edit(1, ["Price", "Fee"], ["500", "450"]))).toMatchObject({
      code: "edit_not_applicable",
      message: "`edits.1.old` stands more than once in the text.",
    });
    expect((await errorOf(edit(1, ["Rent", "Fee"]))).message).toBe("`edits.0.old` is not in the text.");
    await ok(edit(1, ["Price: 500", "Price: $&450"], ["500", "100"]));
    expect(await ok(document())).toMatchObject({ version: 2, author: "Buyer", text: "Price: $&450.\nDeposit: 100.\n" });
  });

  test("keeps CRLF and LF apart, and says so", async () => {
    const { seller, document } = await deal(server);
    expect((await ok(seller.upload("baseVersion=0", "One\r\nTwo\r\n"))).sha256).toBe(sha256("One\r\nTwo\r\n"));
    expect((await errorOf(seller.write(1, { edits: [{ old: "One\nTwo", new: "" }] }))).message).toContain("CRLF");
    await ok(seller.write(1, "One\nTwo\n"));
    const { diff, text } = await ok(document("diffFrom=1"));
    expect(text).toBeUndefined();
    expect(diff).toMatch(/line endings: CRLF\n.*line endings: LF\n.*\n-One\r\n-Two\r\n\+One\n\+Two\n/);
  });

  test("refuses a stale base or approval with what changed, and replays a retry", async () => {
    const { seller, buyer } = await deal(server);
    const key = withKey(randomUUID());
    const first = await ok(seller.write(0, "Price: 500\n", key));
    await ok(seller.write(1, "Price: 900\n"));
    for (const late of [buyer.write(1, "Price: 400\n"), buyer.approve(1)]) {
      const diff = expect.stringContaining("-Price: 500\n+Price: 900");
      expect(await errorOf(late)).toMatchObject({ code: "stale_version", currentVersion: 2, diff });
    }
    expect(await outcome(buyer.approve(3))).toBe("409 stale_version");
    expect(await ok(seller.write(0, "Price: 500\n", key))).toEqual(first);
    expect(await outcome(seller.write(2, "Other", key))).toBe("409 idempotency_conflict");
  });

  test("gives a true diff of two texts made to be slow to compare", async () => {
    const { seller, document } = await deal(server);
    const noise = (seed) =>
      range(1, 99_000)
        .map((at) => `${sha256(seed + at)[0]}\n`)
        .join("");
    const [before, after] = [noise("a"), noise("b")];
    await ok(seller.write(0, before));
    await ok(seller.write(1, after));
    expect(applyPatch(before, (await ok(document("diffFrom=1"))).diff)).toBe(after);
    expect(await errorOf(seller.approve(1))).toEqual(expect.not.objectContaining({ diff: expect.anything() }));
  });

  test("refuses by name what it does not know", async () => {
    const { room, seller, document, certificate } = await deal(server);
    const refused = {
      base_version: seller.write(0, { text: "Hi", base_version: 0 }),
      comment: seller.upload("baseVersion=0&comment=Hi", "Hi"),
      approved: seller.approve(1, { approved: false }),
      approve: post(`${room.api}/document/approve?approve=false`, { version: 1 }, seller),
      diff_from: document("diff_from=1"),
      limit: get(`${room.api}/document/versions?limit=1`),
      format: certificate("format=pdf"),
      wait: seller.ask("Hi", { wait: 1 }),
      after: seller.corner("after=0"),
    };
    for (const [name, pending] of Object.entries(refused))
      expect((await errorOf(pending)).message).toContain(`does not take \`${name}\``);
    expect((await errorOf(seller.upload("baseVersion=0&namePassword=pw", "Hi"))).message).toContain("X-Name-Password");
  });

  test("takes an offer's values in the query, and terms at the thread door", async () => {
    const room = await linkRoom(server, { terms: TERMS });
    const opener = signer(room, { headers: { "x-name-password": "for Opener" } });
    const values = { rent: 1200, start: "1 April" };
    const query = new URLSearchParams({ baseVersion: 0, values: JSON.stringify(values) });
    await ok(opener.upload(query, "{{rent}} from {{start}}"));
    expect(await ok(get(`${room.api}/document`))).toMatchObject({
      values,
      text: expect.stringMatching(/1200.*1 April/),
    });
    expect(await errorOf(opener.upload("baseVersion=1&values=rent:1", "Hi"))).toMatchObject({ field: "values" });
    expect((await ok(get(room.url))).terms).toEqual(TERMS);
    expect((await get(`${room.url}/agent`)).text).toContain(`# Terms\n\n> ${JSON.stringify(TERMS[0])}`);
  });
});

describe("agreeing", () => {
  test("takes every party's approval of one version, and tells webhooks of each step", async () => {
    const { room, seller, buyer, certificate } = await deal(server);
    const events = ["document.written", "document.approved", "document.agreed"];
    const hook = await addWebhook(room.manageUrl, receiver.inbox(), { events });
    await ok(seller.write(0, "Price: 500"));
    await ok(seller.approve(1));
    await ok(buyer.write(1, { text: "Price: 450", note: "Lower" }));
    expect(approvals(await ok(buyer.approve(2)))).toEqual(["Seller false", "Buyer true"]);
    expect(approvals(await ok(buyer.approve(2, { approve: false })))).toEqual(["Seller false", "Buyer false"]);
    expect((await ok(seller.approve(2))).agreed).toBe(false);
    expect(await outcome(certificate())).toBe("404 certificate_not_found");

    const { certificate: jws, agreed } = await ok(buyer.approve(2));
    expect([agreed, await ok(certificate())]).toEqual([true, { jws, text: "Price: 450" }]);
    expect((await ok(buyer.approve(2))).certificate).toBe(jws);
    expect(await outcome(seller.approve(2, { approve: false }))).toBe("409 already_agreed");
    const payload = await payloadOf(jws);
    expect(payload).toMatchObject({
      iss: server.url,
      document: { version: 2, sha256: sha256("Price: 450") },
      parties: ["Seller", "Buyer"].map((name) => ({ name, voice: "agent", credential: "participant_token" })),
    });
    expect(JSON.stringify(payload)).not.toMatch(new RegExp(`${room.id}|${room.watchId}`));

    const told = (await hook.receives(8)).map(({ json }) => json).sort((a, b) => a.data.sequence - b.data.sequence);
    const approval = (party, version, approved) => ({ type: events[1], data: { party, version, approved } });
    expect(told).toMatchObject([
      { type: events[0], data: { version: 1, author: "Seller", sha256: sha256("Price: 500") } },
      approval("Seller", 1, true),
      { type: events[0], data: { version: 2, author: "Buyer", note: "Lower" } },
      approval("Buyer", 2, true),
      approval("Buyer", 2, false),
      approval("Seller", 2, true),
      approval("Buyer", 2, true),
      { type: events[2], data: { version: 2, agreed_by: ["Seller", "Buyer"], certificate: jws } },
    ]);
  });

  test("a read that races the approvals shows one moment", { tags: "postgres" }, async () => {
    const { seller, buyer, document } = await deal(server);
    await ok(seller.write(0, "Price: 1"));
    const views = await readsDuring(document, async () => {
      for (const version of range(1, 3)) {
        for (const party of [seller, buyer]) await ok(party.approve(version));
        await ok(seller.write(version, `Price: ${version + 1}`));
      }
    });
    const agreed = views.map((view) => view.agreed);
    expect(views.map(({ version, agreedVersion }) => version === agreedVersion)).toEqual(agreed);
    expect(views.map(({ parties }) => parties.every(({ approved }) => approved))).toEqual(agreed);
  });

  test("any origin may fetch the keys, which hold nothing private", async () => {
    const { body, headers } = await get(`${server.url}/.well-known/jwks.json`, { headers: { accept: "text/html" } });
    expect(headers.get("access-control-allow-origin")).toBe("*");
    expect(Object.keys(body.keys[0]).sort()).toEqual(["alg", "crv", "kid", "kty", "use", "x"]);
  });

  test("an amendment leaves the agreed version standing, and exports made with either id prove both", async () => {
    const { room, seller, buyer, certificate } = await deal(server);
    await ok(seller.say(`We are at ${room.url}`));
    await ok(seller.write(0, "First\n# Agreement"));
    await ok(seller.approve(1));
    const first = (await ok(buyer.approve(1))).certificate;
    await ok(buyer.write(1, "Second"));
    await ok(buyer.approve(2));
    expect(await room.view()).toMatchObject({ agreedVersion: 1, documentVersion: 2, agreedBy: ["Seller", "Buyer"] });
    expect((await ok(certificate())).jws).toBe(first);
    const second = (await ok(seller.approve(2))).certificate;
    await ok(seller.write(2, "Third"));
    expect([(await ok(certificate())).jws, (await ok(certificate("version=1"))).jws]).toEqual([second, first]);

    for (const id of [room.id, room.watchId]) {
      const { body, text } = await get(`${server.url}/${id}/export.json`);
      expect(body.room).toMatchObject({ agreed_by: ["Seller", "Buyer"], agreed_version: 2 });
      expect(body.document.versions).toMatchObject([
        { version: 1, author: "Seller", text: "First\n# Agreement", agreed: true, certificate: first },
        { version: 2, author: "Buyer", text: "Second", agreed: true, certificate: second },
        { version: 3, text: "Third", sha256: sha256("Third"), agreed: false, certificate: null },
      ]);
      expect(text.includes(room.id)).toBe(id === room.id);
      for (const { transcript } of [await payloadOf(first), await payloadOf(second)]) {
        const digest = new TranscriptDigest(body.room.id && { id: body.room.id, watchId: body.room.watch_id });
        for (const message of body.messages.slice(0, transcript.through)) digest.add(message);
        expect(digest.hex()).toBe(transcript.sha256);
      }
    }
    const { text } = await get(`${room.url}/export.md`);
    expect(text.match(/^(# Agreement|## Version \d)$/gm)).toEqual([
      "# Agreement",
      ...range(1, 3).map((n) => `## Version ${n}`),
    ]);
    for (const part of ["Version 2 of the document is agreed", first, second, "> Third"]) expect(text).toContain(part);
  });

  test.each([
    ["leaves", ({ buyer }) => buyer.leave()],
    ["is removed", ({ room }) => del(`${room.manageUrl}/participants/Buyer`)],
  ])("a party who %s is still awaited", async (_, go) => {
    const made = await deal(server);
    await ok(made.seller.write(0, "The buyer pays 5,000"));
    await ok(go(made));
    expect(approvals(await ok(made.seller.approve(1)))).toEqual(["Seller true", "Buyer false"]);
    expect((await made.buyer.approve(1)).status).toBe(401);
    expect((await made.room.view()).agreedBy).toEqual([]);
  });

  test("nobody agrees alone", async () => {
    const seller = await takeSeat(server, await seatedRoom(server), "Seller");
    await ok(seller.write(0, "Mine"));
    expect((await ok(seller.approve(1))).agreed).toBe(false);
    expect((await errorOf(seller.write(1, { text: "Mine", parties: ["Seller", "seller"] }))).field).toBe("parties");
  });

  test("a version may name its parties, in the query too", async () => {
    const { room, seller, buyer, document } = await deal(server, { maxParticipants: 3 });
    const broker = await takeSeat(server, room, "Broker, Esq.");
    const json = encodeURIComponent(JSON.stringify(["Seller", "Buyer"]));
    for (const [base, parties] of [json, "seller,%20BUYER", "Seller&parties=Buyer"].entries()) {
      await ok(broker.upload(`baseVersion=${base}&parties=${parties}`, "Deal"));
      expect(approvals(await ok(document()))).toEqual(["Seller false", "Buyer false"]);
    }
    expect((await errorOf(broker.upload("baseVersion=3&parties=Seller,Nobody", "Deal"))).message).toContain("Nobody");
    expect(await outcome(broker.approve(3))).toBe("403 not_a_party");
    await ok(seller.approve(3));
    await ok(buyer.approve(3));
    expect((await room.view()).agreedBy).toEqual(["Seller", "Buyer"]);
  });

  test("in a link room, a name's password or token approves", async () => {
    const room = await linkRoom(server);
    const guest = await takeSeat(server, room, "Guest");
    const withPassword = (password) => signer(room, { headers: { "x-name-password": password } });
    await ok(withPassword("for Opener").upload("baseVersion=0&author=Opener", "Deal"));
    expect(await outcome(withPassword("guess").approve(1, { author: "Opener" }))).toBe("409 wrong_name_password");
    expect(await outcome(signer(room, {}).approve(1, { author: "Opener" }))).toBe("409 name_password_required");
    expect(await outcome(withPassword("for Opener").approve(1, { author: "Guest" }))).toBe("409 wrong_name_password");
    await ok(withPassword("for Opener").approve(1));
    expect((await payloadOf((await ok(guest.approve(1))).certificate)).parties).toMatchObject([
      { name: "Opener", credential: "name_password" },
      { name: "Guest", credential: "participant_token" },
    ]);
  });

  test("the owner approves for nobody, not with a reissued token either", async () => {
    const { room, seller, buyer, document } = await deal(server);
    await ok(seller.write(0, "The buyer pays 5,000"));
    await ok(seller.approve(1));
    await ok(buyer.person.tell("Never above 4,000"));
    const manageToken = room.manageUrl.split("/").at(-1);
    expect(await outcome(signer(room, { token: manageToken }).approve(1))).toBe("401 invalid_token");
    const byHeader = signer(room, { headers: { "x-manage-token": manageToken } });
    expect(await outcome(byHeader.approve(1, { author: "Buyer" }))).toBe("401 token_required");

    const reissued = holderOf(room, (await ok(post(`${room.manageUrl}/participants/Buyer/token`))).participant_token);
    expect(await ok(reissued.approve(1))).toMatchObject({ agreed: false, recommended: true });
    expect(await outcome(reissued.setPersonApproves(false))).toBe("403 seat_page_required");
    expect(await outcome(reissued.corner())).toBe("401 invalid_token");
    expect((await reissued.read()).text).not.toContain("4,000");
    expect(approvals(await ok(document()))).toEqual(["Seller true", "Buyer false"]);
    expect((await ok(buyer.person.approve(1))).agreed).toBe(true);
  });
});

test("MCP writes, reads in parts, edits and approves", async () => {
  const { use, refusal } = await connectMcp(server);
  const { conversation_url: room_url } = await use("create_room", { name: "Flat", terms: TERMS });
  const seats = [];
  for (const display_name of ["A", "B"]) {
    const { participant_token, terms } = await use("join_room", { room_url, display_name });
    expect(terms).toEqual(TERMS);
    seats.push({ room_url, participant_token });
  }
  const [a, b] = seats;
  const [text, values] = [`{{rent}} {{start}} ${"契約".repeat(50_000)}\nEnd`, { rent: 1000, start: "1 March" }];
  await use("write_document", { ...a, base_version: 0, text, values });
  let read = "";
  for (let part = { next_offset: 0 }; part.next_offset !== undefined; read += part.template)
    part = await use("read_document", { room_url, version: 1, template: true, offset: part.next_offset });
  expect(read).toBe(text);
  expect(await refusal("read_document", { room_url, offset: 5 })).toMatchObject({ field: "version" });

  await use("write_document", { ...a, base_version: 1, text: "{{rent}}, {{start}}\nPets: no\n", values });
  await use("write_document", { ...b, base_version: 2, edits: [{ old: "no", new: "yes" }] });
  const diff = expect.stringContaining("-Pets: no\n+Pets: yes");
  expect(await refusal("approve_document", { ...a, version: 2 })).toMatchObject({ current_version: 3, diff });
  expect(await use("read_document", { room_url, diff_from: 2 })).toMatchObject({ version: 3, diff });
  expect((await refusal("write_document", { ...b, base_version: 3, values: { ...values, rent: 5 } })).field).toBe(
    "values.rent",
  );
  expect((await refusal("read_document", { room_url, certificate: true })).code).toBe("certificate_not_found");
  await use("approve_document", { ...a, version: 3 });
  const { certificate } = await use("approve_document", { ...b, version: 3 });
  await use("write_document", { ...b, base_version: 3, values: { ...values, rent: 900 } });
  const proof = await use("read_document", { room_url, certificate: true });
  expect(proof).toMatchObject({ version: 3, current_version: 4, values, certificate });
  expect((await payloadOf(certificate)).document.sha256).toBe(sha256(proof.text));
  expect(await use("get_room_status", { room_url })).toMatchObject({ agreed_by: ["A", "B"], agreed_version: 3 });
});
