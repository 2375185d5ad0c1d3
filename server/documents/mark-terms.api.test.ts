import { decodeJwt } from "jose";
import { describe, expect, it } from "vitest";
import { ok } from "../testing/http";
import { seatedRoom, useSharedServer } from "../testing/rooms";
import { deal, takeSeat } from "../testing/signers";

const server = useSharedServer();

const CONTRACT = `1. The fee is EUR 15,000.00 a year, due in thirty (30) days.
2. Interest is five percent (5%).
3. Liability is capped at 15,000.00, and notice is 30 days.
`;
const fee = { key: "fee", quote: "EUR 15,000.00", unit: "EUR" };

async function withContract(text = CONTRACT, settings = {}) {
  const parties = await deal(server, settings);
  await ok(parties.seller.write(0, text));
  return parties;
}

describe("marking a figure as a term", () => {
  it("keeps the text, lets the other side offer in its spelling, and certifies the values", async () => {
    const { room, seller, buyer, document } = await withContract();
    await ok(seller.write(1, { marks: [fee] }));
    expect(await ok(document())).toMatchObject({ text: CONTRACT, values: { fee: 15000 } });
    expect((await room.view()).terms).toMatchObject([{ key: "fee", unit: "EUR", min: 0, max: 1_500_000, step: 0.01 }]);
    expect((await room.log()).at(-1).data).toMatchObject({ version: 2, marked: ["fee"], values: { fee: 15000 } });

    await ok(buyer.write(2, { values: { fee: 9500.5 } }));
    const marks = [
      { key: "days", quote: "(30)" },
      { key: "interest", quote: "5%" },
      { key: "notice", quote: "30", start: CONTRACT.lastIndexOf("30") - 1 },
    ];
    await ok(buyer.write(3, { marks }));
    await ok(seller.write(4, { values: { fee: 1234567, days: 45, interest: 2.25, notice: 60 } }));
    await ok(seller.approve(5));
    const { certificate } = await ok(buyer.approve(5));

    expect(decodeJwt(certificate).document.values).toEqual({ fee: 1234567, days: 45, interest: 2.25, notice: 60 });
    expect((await ok(document())).text).toBe(`1. The fee is EUR 1,234,567.00 a year, due in 45 days.
2. Interest is 2.25%.
3. Liability is capped at 15,000.00, and notice is 60 days.
`);
    expect(await ok(document("version=1"))).toMatchObject({ text: CONTRACT, values: null });
    expect(await ok(document("version=3"))).toMatchObject({ text: CONTRACT.replace("15,000.00", "9,500.50") });
    expect((await ok(document("version=3"))).values).toEqual({ fee: 9500.5 });
  });

  it.each([
    ["15.000,50 €", undefined, 1234.5, "1.234,50 €"],
    ["1 500 kr", undefined, 25000, "25 000 kr"],
    ["CHF 12'000", undefined, 1000, "CHF 1'000"],
    ["$1,500", 1500, 2000, "$2,000"],
    ["1,500 kg", 1.5, 2.25, "2,250 kg"],
    ["0,5 %", undefined, 1.75, "1,75 %"],
    ["Two Hundred and Fifty Dollars ($250)", undefined, 300, "$300"],
    ["twenty-one days (21)", undefined, 14, "14 days"],
  ])("writes an offer as %s was written", async (written, value, offered, expected) => {
    const { seller, buyer, document } = await withContract(`It is ${written}.`);
    await ok(seller.write(1, { marks: [{ key: "x", quote: written, value }] }));
    await ok(buyer.write(2, { values: { x: offered } }));
    expect((await ok(document())).text).toBe(`It is ${expected}.`);
  });

  it("changes every place that has the same key", async () => {
    const { seller, document } = await withContract();
    await ok(seller.write(1, { marks: [fee, { key: "fee", quote: "capped at 15,000.00" }] }));
    await ok(seller.write(2, { values: { fee: 12 } }));
    expect((await ok(document())).text.match(/12\.00/g)).toHaveLength(2);
  });

  it("refuses what it cannot mark, names the cause, and changes nothing", async () => {
    const { room, seller } = await withContract(`${CONTRACT}4. The deposit is 1,500 by 1.2.3.`);
    await ok(seller.write(1, { marks: [fee] }));
    for (const [fields, message] of [
      [{ marks: [{ key: "a", quote: "30" }] }, "`marks.0.quote` stands more than once"],
      [{ marks: [{ key: "a", quote: "30", start: 0 }] }, "`marks.0.start` is not where"],
      [{ marks: [{ key: "a", quote: "Interest" }] }, "exactly one figure"],
      [{ marks: [{ key: "a", quote: "1,500 by 1" }] }, "exactly one figure"],
      [{ marks: [{ key: "a", quote: "1.2.3" }] }, "is not one number"],
      [{ marks: [{ key: "a", quote: "1,500" }] }, "means: 1500 or 1.5"],
      [{ marks: [{ key: "a", quote: "EUR 15" }] }, "is a term already"],
      [{ marks: [{ key: "Fee", quote: "5%" }] }, "repeats an earlier key"],
      [{ marks: [{ key: "fee", quote: "5%" }] }, "has another value"],
      [{ marks: [{ key: "{a}", quote: "5%" }] }, "`marks.0.key` must not hold braces"],
      [{ marks: [{ key: "__proto__", quote: "5%" }] }, "must not be __proto__"],
      [{ marks: ["a", "b"].map((key) => ({ key, quote: "5%" })) }, "another mark has too"],
      [{ marks: [{ key: "a", quote: "5%" }], text: "New" }, "cannot stand beside"],
    ]) {
      const { status, body } = await seller.write(2, fields);
      expect([status < 500, JSON.stringify(body)]).toEqual([true, expect.stringContaining(message)]);
    }
    expect(await room.view()).toMatchObject({ documentVersion: 2, terms: [{ key: "fee" }] });
  });

  it("adds nothing to the terms that a room was made with", async () => {
    const { seller } = await deal(server, { terms: [{ key: "rent", min: 1, max: 9, step: 1 }] });
    await ok(seller.write(0, { text: "Rent is {{rent}}, for 12 months.", values: { rent: 5 } }));
    const { status, body } = await seller.write(1, { marks: [{ key: "months", quote: "12" }] });
    expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining("which never change")]);
  });

  it("lets a bargainer answer with an offer in the contract's own text", async () => {
    const room = await seatedRoom(server);
    const seller = await takeSeat(server, room, "Seller");
    await ok(seller.write(0, CONTRACT));
    await ok(seller.write(1, { marks: [fee] }));
    await ok(seller.write(2, { marks: [{ key: "days", quote: "(30)" }] }));
    const mandate = { fee: { want: "low", target: 10000, limit: 14000 } };
    await takeSeat(server, room, "Buyer", { hosted: { mandate } });
    await expect.poll(async () => (await room.view()).documentVersion).toBe(4);
    expect((await room.log()).findLast(({ event }) => event === "written").data.offer).toEqual([
      { key: "fee", value: expect.stringMatching(/^1\d,\d{3}\.\d\d EUR$/) },
      { key: "days", value: "30" },
    ]);
  });
});
