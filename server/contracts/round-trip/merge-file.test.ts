import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fillText } from "../../room/terms/term-text";
import { editedContract, rewordedContract, SUPPLY } from "../../testing/sample-contracts";
import { editParts, reviewed } from "../../testing/word-processor";
import { readWord } from "../word-in/read-word";
import { threadOf } from "../word-out/comment-threads";
import { writeWord } from "../word-out/write-word";
import { mergeFile } from "./merge-file";

const ids = { id: randomUUID(), watchId: randomUUID() };
const DATE = "2026-03-01T09:00:00.000Z";
const NO_REMARKS = { comments: [], replies: [] };

async function bringBack(bytes, text, more = {}) {
  const current = { version: 1, text };
  return mergeFile({ file: await readWord(bytes), ids, terms: [], current, origin: current, comments: [], ...more });
}

/** The file of a lawyer who turned one text into another, with tracking on. */
const tracked = (first, text, threads = []) =>
  writeWord({ text, threads, history: { first, steps: [{ author: "Counsel", date: DATE, text }] } });

const shown = async (text) =>
  JSON.stringify(
    (await reviewed(await writeWord({ text }))).map(({ cells, ...block }) =>
      (cells ?? [block]).map((each) => each.text.split(/\s+/).filter(Boolean)),
    ),
  );

describe("a file that comes back", () => {
  test("untouched changes nothing, with or without tracked changes in it", async () => {
    const property = fc.asyncProperty(editedContract, async ({ before, after }) => {
      const merged = await bringBack(await tracked(before, after), after);
      expect(merged).toMatchObject({ text: after, isUnchanged: true, warnings: [] });
    });
    await fc.assert(property, { seed: 29, numRuns: 20, endOnFailure: true });
  });

  test("reworded differs only in those words", async () => {
    const property = fc.asyncProperty(rewordedContract, async ({ before, after }) => {
      const { text, warnings } = await bringBack(await tracked(before, after), before);
      expect([text, warnings.filter((warning) => !/tracked change/i.test(warning))]).toEqual([after, []]);
    });
    await fc.assert(property, { seed: 29, numRuns: 40, endOnFailure: true });
  });

  test("edited in any way has the file's words, and every byte of the other clauses", async () => {
    const property = fc.asyncProperty(editedContract, async ({ before, after, untouched }) => {
      const { text, warnings } = await bringBack(await writeWord({ text: after }), before);
      expect(warnings).toEqual([]);
      expect(await shown(text)).toBe(await shown(after));
      for (const clause of untouched) expect(text).toContain(clause);
    });
    await fc.assert(property, { seed: 29, numRuns: 40, endOnFailure: true });
  });

  test.each([
    ["a figure", "30 days", "45 days"],
    ["a heading", "Supply Agreement", "Framework Agreement"],
    ["bold words", "Acme Ltd", "Acme Holdings Ltd"],
    ["a cell", "1,200.50", "990.00"],
    ["a quotation", "for fraud", "for fraud and injury"],
    ["code", "DE00 1234", "DE00 9999"],
    ["Japanese", "商品", "製品"],
    ["new emphasis", "inspects the", "**inspects** the"],
    ["a new item", "- crates are kept", "- crates are kept\r\n- drums are sold"],
    ["a new row", "80.00\r\n", "80.00\r\n| Nuts | 2 | 1.00 |\r\n"],
    ["a deleted row", "Widgets  |    10    | 1,200.50\r\n", ""],
    ["a deleted item", "7.  The Supplier delivers to the dock.\r\n", ""],
    ["a deleted clause", "> Liability is unlimited for fraud.\r\n\r\n", ""],
    ["a new clause", "Signed:", "Irish law governs.\r\n\r\nSigned:"],
    ["a split paragraph", "30 days. Late", "30 days.\r\n\r\nLate"],
  ])("carries over %s and nothing else", async (_, old, typed) => {
    const edited = SUPPLY.replace(old, typed);
    expect(await bringBack(await writeWord({ text: edited }), SUPPLY)).toMatchObject({ text: edited, warnings: [] });
  });

  test("is converted whole, with a warning, if its edits would read differently in the stored text", async () => {
    const stored = "~~~\nFirst line\nSecond line\n~~~\n\nThe  end.";
    const file = await writeWord({
      text: "```\nFirst line\n```\n\nA **new** clause.\n\n```\nSecond line\n```\n\nThe end.",
    });
    const { text, warnings } = await bringBack(file, stored);
    expect(text).toBe((await readWord(file)).markdown);
    expect(warnings).toEqual([expect.stringContaining("the whole file was converted")]);
  });

  test("changes nothing if a program has turned our table styles into plain formatting, and dropped the mark", async () => {
    const formats = { TableHeading: '<w:b w:val="1"/>' };
    const flatten = (paragraph) => {
      const [whole, style] = /<w:pStyle w:val="(?!Heading|Quote|Code)(\w+)"\/>/.exec(paragraph) ?? [""];
      const border = style === "Rule" ? '<w:pBdr><w:bottom w:val="single" w:sz="4"/></w:pBdr>' : "";
      return paragraph.replace(whole, border).replace(/<w:r>(?!<w:rPr>)/g, `$&<w:rPr>${formats[style] ?? ""}</w:rPr>`);
    };
    const file = await editParts(await writeWord({ text: SUPPLY }), {
      "word/document.xml": (xml) => xml.replace(/<w:p>.*?<\/w:p>/g, flatten),
    });
    expect(await bringBack(file, SUPPLY, { origin: undefined })).toMatchObject({ text: SUPPLY, isUnchanged: true });
  });

  test("changes nothing if Word has cut its runs, added its own marks and translated its styles' ids", async () => {
    const translate = (xml) => xml.replace(/"Heading(\d)"/g, '"berschrift$1"').replaceAll('"Normal"', '"Standard"');
    const cut =
      '</w:t></w:r><w:proofErr w:type="spellStart"/><w:r w:rsidR="00A1"><w:rPr><w:lang w:val="de-DE"/></w:rPr><w:lastRenderedPageBreak/><w:t xml:space="preserve">';
    const file = await editParts(await tracked(`# Draft\n\n${SUPPLY}`, SUPPLY), {
      "word/styles.xml": translate,
      "word/document.xml": (xml) => translate(xml).replace(/Paym|Late s|deliv|Gask/g, `$&${cut}`),
    });
    expect(await bringBack(file, SUPPLY)).toMatchObject({ isUnchanged: true, warnings: [] });
  });

  test("keeps a link whose address was only spelled anew, and takes one that leads elsewhere", async () => {
    const text = "See [the café](https://example.com/caf%C3%A9) today.";
    const file = await writeWord({ text });
    const linkedTo = async (path) =>
      bringBack(
        await editParts(file, { "word/_rels/document.xml.rels": (xml) => xml.replace("caf%C3%A9", path) }),
        text,
      );
    expect(await linkedTo("café")).toMatchObject({ isUnchanged: true });
    expect((await linkedTo("bar")).text).toBe(text.replace("caf%C3%A9", "bar"));
  });

  test("from a watch link leaves the room's id in the text", async () => {
    const text = `See room ${ids.id} within 30 days.`;
    const file = await writeWord({ text: text.replace(ids.id, ids.watchId).replace("30", "45") });
    expect((await bringBack(file, text)).text).toBe(text.replace("30 days", "45 days"));
  });
});

describe("after the document has moved on", () => {
  const current = { version: 3, text: SUPPLY.replace("30 days", "60 days").replace("to the dock", "to the yard") };
  const merge = async (text) => bringBack(await writeWord({ text }), SUPPLY, { current });

  test("other words are merged, also in the same line", async () => {
    expect(await merge(SUPPLY)).toMatchObject({
      text: current.text,
      isUnchanged: true,
      warnings: [expect.stringContaining("no edits that version 3 lacks")],
    });
    expect(await merge(SUPPLY.replace("Late sums", "Unpaid sums").replace("30 days", "60 days"))).toMatchObject({
      text: current.text.replace("Late sums", "Unpaid sums"),
      warnings: [expect.stringContaining("merged with what has changed up to version 3")],
    });
  });

  test.each([
    ["the same word", "30 days", "45 days"],
    ["a clause that one side deletes", "7.  The Supplier delivers to the dock.\r\n", ""],
  ])("%s is refused", async (_, old, typed) => {
    await expect(merge(SUPPLY.replace(old, typed))).rejects.toMatchObject({ reason: "conflicting_edits" });
  });
});

describe("in a room with terms", () => {
  const terms = [
    { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
    { key: "start", options: ["1 March", "1 April"] },
    { key: "pets", options: ["yes", "no"] },
  ];
  const template =
    "The rent is {{ rent }} EUR a month.\n\nThe lease starts on {{start}}. A fine of 1200 applies.\n\nThe deposit is {{rent}} EUR.\n";
  const values = { rent: 1200, start: "1 March", pets: "no" };
  const text = fillText(terms, template, values);
  const merge = async (edited) =>
    bringBack(await writeWord({ text: edited }), text, {
      terms,
      current: { version: 1, text, offer: { template, values } },
    });

  test("untouched figures keep their placeholders, also in a clause that has moved", async () => {
    expect(await merge(text.replace("a month", "each month"))).toMatchObject({
      text: template.replace("a month", "each month"),
      values,
      warnings: [],
    });
    const moved = (words) => words.replace(/^(.*\n\n)(.*\n\n)/, "$2$1");
    expect(await merge(moved(text))).toMatchObject({ text: moved(template), values, warnings: [] });
  });

  test("a value that is changed everywhere is a new offer", async () => {
    expect(await merge(text.replaceAll("1200 EUR", "1100 EUR").replace("March", "April"))).toMatchObject({
      text: template,
      values: { ...values, rent: 1100, start: "1 April" },
      warnings: [expect.stringContaining("from 1200 to 1100"), expect.stringContaining("to 1 April")],
    });
  });

  test("any other figure stays as it was typed, with a warning", async () => {
    expect(await merge(text.replace("deposit is 1200", "deposit is 2400").replace("1 March", "9 May"))).toMatchObject({
      text: expect.stringMatching(/rent is \{\{ rent \}\}[^]*starts on 9 May[^]*deposit is 2400/),
      values,
      warnings: [expect.stringContaining("in some places only"), expect.stringContaining("is listed after the text")],
    });
  });
});

const start = SUPPLY.indexOf("30 days");
const said = (author, text) => ({ author, text, createdAt: DATE });
const COMMENT = {
  ...said("Buyer", "Too short.\nSee our policy."),
  id: randomUUID(),
  status: "open",
  quote: "30 days",
  replacement: "60 days",
  place: { start, end: start + 7 },
  replies: [said("Seller", "It is usual.")],
};

test("our comments are known again after Word has removed every name", async () => {
  const file = await editParts(await writeWord({ text: SUPPLY, threads: [threadOf(COMMENT)] }), {
    "word/comments.xml": (xml) => xml.replace(/w:author="\w+"/g, 'w:author="Author"'),
  });
  expect((await bringBack(file, SUPPLY, { comments: [COMMENT] })).remarks).toEqual(NO_REMARKS);
});

test("a file brings in a bounded number of comments, and none that are resolved", async () => {
  const threads = Array.from({ length: 102 }, (_, n) => ({
    remarks: [{ author: "Jo", date: DATE, text: `Point ${n}` }],
  }));
  const file = await readWord(await writeWord({ text: SUPPLY, threads }));
  file.comments[0].isDone = true;
  const { remarks, warnings } = await mergeFile({ file, ids, terms: [], comments: [] });
  expect([remarks.comments.length, remarks.comments[0].text]).toEqual([100, expect.stringMatching(/Point 1$/)]);
  expect(warnings).toEqual([expect.stringContaining("resolved"), expect.stringContaining("Send it again")]);
});
