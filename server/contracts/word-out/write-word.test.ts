import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editedContract, SUPPLY } from "../../testing/sample-contracts";
import { commentsIn, partsOf, reviewed, trackedIn } from "../../testing/word-processor";
import { writeWord } from "./write-word";

const step = (author, text, day = 1, more = {}) => ({ author, text, date: `2026-03-0${day}T09:00:00.000Z`, ...more });
const redline = (first, ...steps) => writeWord({ text: steps.at(-1).text, history: { first, steps } });
const clean = async (text) => reviewed(await writeWord({ text }));

describe("a clean file", () => {
  test("has the page's structure, and each number as it was written", async () => {
    const blocks = await clean(SUPPLY);
    expect(blocks.map(({ text, cells }) => text ?? cells.map((cell) => cell.text))).toEqual([
      "Supply Agreement",
      "Between Acme Ltd (the Supplier) and Birch GmbH,  under the terms of use.",
      "1. Payment",
      "1.1 Payment is due in 30 days. Late sums bear interest\nat 4% a year, as rate_table says.",
      "(a) Disputed sums may be withheld deferred.",
      "7.\tThe Supplier delivers to the dock.",
      "9.\tThe Customer inspects the goods.",
      "pallets are returned",
      "within a week",
      "crates are kept",
      ["Item", "Quantity", "Price"],
      ["Widgets", "10", "1,200.50"],
      ["Gaskets\n(spare)", "4", "80.00"],
      "Liability is unlimited for fraud.",
      "",
      "IBAN  DE00 1234",
      "يلتزم المورد بتسليم البضائع إلى Birch GmbH خلال 14 يوماً.",
      "買主は商品を検査する。",
      "Signed: ________   CURRENT & <final>",
    ]);
    expect(blocks.slice(0, 5)).toMatchObject([
      { style: "Heading1" },
      { bold: "Acme Ltd" },
      { style: "Heading2" },
      {},
      { indent: "720" },
    ]);
    expect(blocks[8]).toMatchObject({ isBullet: true, indent: "720" });
    const parts = await partsOf(await writeWord({ text: SUPPLY }));
    expect(parts["word/document.xml"].match(/<w:bidi\/>/g)).toHaveLength(1);
    expect(parts["word/_rels/document.xml.rels"]).toContain("https://example.com/terms");
  });

  test("names the characters that XML cannot hold, wherever they stand", async () => {
    const odd = "a\u0001b\uFFFFc\u202Ed";
    const threads = [{ remarks: [step(odd, odd)] }];
    const text = `${odd} [x](https://example.com/\u0001\uFFFF)`;
    const file = await writeWord({ text, threads, history: { first: "x", steps: [step(odd, text)] } });
    expect(Object.values(await partsOf(file)).join("")).not.toMatch(/[\0-\b\uFFFF\u202E]/);
    expect((await reviewed(file))[0].text).toContain("a⟦U+0001⟧b⟦U+FFFF⟧c⟦U+202E⟧d");
  });

  test("has every word of a text that is too intricate to format", async () => {
    const text = `${">".repeat(100)} deep\n\nand plain`;
    expect((await clean(text)).map((block) => block.text)).toEqual(text.split("\n\n"));
  });

  test("puts a comment on its own words, although others are the same", async () => {
    const text = "Pay in **30 days**.\n\n| Term |\n|---|\n| Deliver in 30 days or less |";
    const start = text.lastIndexOf("30 days");
    const threads = [{ range: [start, start + 7], remarks: [step("Buyer", "Why?"), step("Seller", "Shipping.")] }];
    const file = await writeWord({ text, threads });
    expect(await commentsIn(file)).toEqual([
      { author: "Buyer", text: "Why?", on: "30 days" },
      { author: "Seller", text: "Shipping.", on: "30 days" },
    ]);
    const parts = await partsOf(file);
    expect(parts["word/document.xml"]).toMatch(/Deliver in <\/w:t><\/w:r><w:commentRangeStart/);
    expect(parts["word/commentsExtended.xml"]).toContain("paraIdParent");
  });
});

describe("tracked changes", () => {
  test("name whoever changed each word, paragraph and row", async () => {
    const first =
      "Pay in 30 days by cheque.\n\nNo refunds.\n\n| Item | Sum |\n|---|---|\n| Nuts | 5 |\n\nGoverned by Irish law.";
    const second = first.replace("30", "45").replace("No refunds.\n\n", "").replace("5 |\n", "5 |\n| Bolts | 7 |\n");
    const third = second.replace("45", "60").replace("| 7", "| 8").replace("Irish", "**Irish**");
    const fourth = `${third.replace("cheque", "transfer")}\n\nSigned in Cork.`;
    const suggestions = [
      step("Agent", "", 3, { range: [third.indexOf("cheque"), third.indexOf("cheque") + 6] }),
      step("Buyer", "", 3, { range: [third.length - 4, third.length] }),
    ];
    const file = await redline(
      first,
      step("Buyer", second),
      step("Seller", third, 2),
      step("Seller", fourth, 4, { suggestions }),
    );
    expect(await trackedIn(file)).toEqual([
      ...["Buyer -30", "Seller +60", "Agent -cheque", "Agent +transfer", "Buyer -No refunds."],
      ...["Buyer +Bolts", "Seller +8", "Buyer +Signed in Cork."],
    ]);
    const xml = (await partsOf(file))["word/document.xml"];
    expect(xml).toMatch(/<w:trPr><w:ins w:id="\d+" w:author="Buyer" w:date="2026-03-01T09:00:00Z"/);
    expect(xml).toMatch(/<w:rPrChange w:id="\d+" w:author="Seller"/);
    const ids = xml.match(/w:id="\d+" w:author/g);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test("stay word by word when every clause is numbered anew", async () => {
    const clauses = Array.from({ length: 200 }, (_, n) => `The party ${n}a does task ${n}b on day ${n}c.`);
    const numbered = (all) => all.map((text, index) => `${index + 1}.1 ${text}`).join("\n\n");
    const tracked = await trackedIn(
      await redline(numbered(clauses), step("A", numbered(["First of all.", ...clauses]))),
    );
    expect(tracked.filter((change) => !/^A [-+]\d+\.1$/.test(change))).toEqual(["A +1.1 First of all."]);
  });

  test("can run from a later version back to an earlier one", async () => {
    const history = { first: "Pay in 30 days.", steps: [step("Buyer", "Pay in 45 days.")], isBackwards: true };
    expect(await trackedIn(await writeWord({ text: history.first, history }))).toEqual(["Buyer -45", "Buyer +30"]);
  });

  test("give the new text when all are accepted, and the old one when all are rejected", async () => {
    const property = fc.asyncProperty(editedContract, async ({ before, after }) => {
      const file = await redline(before, step("Buyer", after));
      expect(await reviewed(file, "accept")).toEqual(await clean(after));
      expect(await reviewed(file, "reject")).toEqual(await clean(before));
    });
    await fc.assert(property, { seed: 29, numRuns: 60 });
  });
});
