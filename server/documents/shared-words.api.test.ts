import { createHash } from "node:crypto";
import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { organization } from "../testing/accounts";
import { newApp } from "../testing/hosted";
import { del, get, ok, range } from "../testing/http";
import { useServer } from "../testing/rooms";
import { deal } from "../testing/signers";

// The quota has space for a long text a few times over, on Postgres too, and not once for each version.
const server = useServer({ env: { GUEST_QUOTA: "1MB" } });

const CLAUSES = "The parties act in good faith. ".repeat(3000);
const terms = [
  { key: "price", unit: "EUR", min: 0, max: 1000, step: 0.5 },
  { key: "day", options: ["Monday", "$& {{price}}"] },
];
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test(
  "offers of values alone share their words, and each reads, compares, is agreed and is kept as it was made",
  { tags: "postgres" },
  async () => {
    const { room, seller, buyer, document, certificate } = await deal(server, { terms });
    const template = `Pay {{ price }} EUR.\n\n${CLAUSES}\n`;
    const valuesOf = (n) => ({ price: n + 0.5, day: terms[1].options[n % 2] });
    const textOf = (n) => `Pay ${n}.5 EUR.\n\n${CLAUSES}\n\n- day: ${valuesOf(n).day}\n`;
    await ok(seller.write(0, { text: template, values: valuesOf(1) }));
    // Sending the same template again stores no more than leaving it out.
    for (const n of range(2, 30))
      await ok(buyer.write(n - 1, { values: valuesOf(n), ...(n > 20 && { text: template }) }));

    for (const n of [1, 2, 3, 30])
      expect(await ok(document(`version=${n}`))).toMatchObject({
        text: textOf(n),
        template,
        sha256: sha256(textOf(n)),
      });
    expect((await ok(document("diffFrom=28"))).diff).toContain("-Pay 28.5 EUR.\n+Pay 30.5 EUR.");
    for (const party of [seller, buyer]) await ok(party.approve(30));
    const { jws, text } = await ok(certificate());
    expect(text).toBe(textOf(30));
    expect(JSON.stringify(decodeJwt(jws))).toContain(sha256(text));

    await ok(seller.write(30, { edits: [{ old: "Pay", new: "Wire" }] }));
    await ok(seller.write(31, { values: valuesOf(32) }));
    expect((await ok(document())).text).toBe(textOf(32).replace("Pay", "Wire"));
    await ok(del(room.manageUrl));
    expect((await ok(get(`${room.api}/document`, { token: buyer.token }))).text).toBe(textOf(30));
  },
);

test("an app's view of its room has the text of an offer that is not agreed yet", async () => {
  const app = await newApp(server, await organization(server));
  const sides = [
    { ref: "a", name: "Buyer", mandate: { price: { want: "low", target: 300, limit: 600 } } },
    { ref: "b", name: "Seller", mandate: { price: { want: "high", target: 800, limit: 450 } } },
  ];
  const { id } = await ok(app.post("/rooms", { goal: "Agree.", terms: [terms[0]], sides }));
  const { status, document, document_sha256 } = await ok(app.get(`/rooms/${id}?wait=50`));
  expect([status, document.version > 1, sha256(document.text)]).toEqual(["needs_decision", true, document_sha256]);
});

test("a change of the parties alone does not store the text again", async () => {
  const { room, seller, document } = await deal(server);
  await ok(seller.write(0, CLAUSES));
  for (const n of range(1, 15)) await ok(seller.write(n, { parties: ["Seller", "Buyer"] }));
  expect(await ok(document())).toMatchObject({ version: 16, text: CLAUSES, sha256: sha256(CLAUSES) });
  await ok(del(room.manageUrl));
});

test("edits cannot grow a template past the limit of a text", async () => {
  const { seller } = await deal(server, { terms });
  const padded = `{{price${" ".repeat(150_000)}}}`;
  await ok(seller.write(0, { text: `Pay ${padded} or END`, values: { price: 1, day: "Monday" } }));
  const { status, body } = await seller.write(1, { edits: [{ old: "END", new: padded }] });
  expect([status, body.error.message]).toEqual([400, expect.stringMatching(/`edits`.*200000 characters/)]);
});
