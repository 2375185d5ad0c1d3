import { PDF } from "@libpdf/core";
import { describe, expect, it } from "vitest";
import { readContract } from "../read-contract";

/** Each page lists what is drawn on it, in order, as `[x, y, words, options]`. `y` counts from the top. */
async function pdfOf(pages, protection) {
  const pdf = PDF.create();
  for (const drawn of pages) {
    const page = pdf.addPage({ size: "letter" });
    for (const [x, y, words, more] of drawn) page.drawText(words, { x, y: 792 - y, size: 10, ...more });
  }
  if (protection) pdf.setProtection(protection);
  return pdf.save();
}

const read = async (...pages) => readContract(await pdfOf(pages));
const column = (x, lines, top = 140) => lines.map((words, at) => [x, top + 12 * at, words]);

const LEFT = [
  "1. The supplier delivers the goods to the",
  "buyer's warehouse within thirty days of",
  "each order, and bears all of the risks until",
  "they have been unloaded and counted by",
];
const RIGHT = [
  "the buyer, who checks them on that day.",
  "2. The buyer pays each invoice within",
  "sixty days of its date, and may hold back",
  "whatever sums are disputed in good faith.",
];

describe("reading a PDF", () => {
  const [left, right] = [column(72, LEFT), column(320, RIGHT)];
  const [title, end] = [
    [200, 100, "Supply of Goods and Services", { size: 18 }],
    [72, 260, "Both parties have read all of this agreement, and each of them keeps a copy."],
  ];

  it.each([
    ["a column at a time", [title, ...left, ...right, end]],
    ["a row at a time", [title, ...left.flatMap((line, at) => [line, right[at]]), end]],
    ["out of order", [end, ...right, ...left, title]],
  ])("follows columns that were drawn %s", async (_, drawn) => {
    const { markdown, warnings } = await read(drawn);
    const paragraphs = [`# ${title[2]}`, [...LEFT, RIGHT[0]].join(" "), RIGHT.slice(1).join(" "), end[2]];
    expect(markdown).toBe(`${paragraphs.join("\n\n")}\n`);
    expect(warnings).toEqual([expect.stringContaining("Check the result")]);
  });

  it("keeps a table's rows together", async () => {
    const rows = ["first", "second", "third", "fourth"].map((nth) => [
      `Delivery of the ${nth} shipment`,
      `Payable after the ${nth} inspection.`,
    ]);
    const drawn = rows.flatMap(([name, due], at) => [...column(72, [name], 140 + 24 * at), [320, 140 + 24 * at, due]]);
    const { markdown } = await read(drawn);
    expect(markdown.replace(/\s+/g, " ").trim()).toBe(rows.flat().join(" "));
  });

  it("joins a sentence over a page's end, and names what it leaves out", async () => {
    const page = (number, words) => [
      [72, 40, "Confidential"],
      [72, 140, words],
      [200, 500, "DRAFT", { size: 60, rotate: { angle: 45 } }],
      [300, 760, `${number}`],
    ];
    const { markdown, warnings } = await read(page(1, "The fee is due"), page(2, "on delivery."), []);
    expect(markdown).toBe("The fee is due on delivery.\n");
    expect(warnings.slice(1)).toEqual([
      "These pages have no text, and may be scans: 3.",
      expect.stringMatching(/^Headers and footers .*"Confidential"/),
      expect.stringMatching(/watermark.*"DRAFT"/),
    ]);
  });

  it("keeps a footnote's number apart from a figure", async () => {
    const { markdown } = await read([
      [72, 140, "Pay 100"],
      [108.7, 136, "1", { size: 6 }],
    ]);
    expect(markdown).toBe("Pay 100 1\n");
  });

  it("refuses a scan, an encrypted file and a broken one", async () => {
    const words = [[[72, 140, "Hello"]]];
    const reasonOf = (bytes) => readContract(bytes).catch(({ reason }) => reason);
    expect(await reasonOf(await pdfOf([[], []]))).toBe("no_text_in_file");
    expect(await reasonOf(await pdfOf(words, { userPassword: "secret" }))).toBe("file_encrypted");
    expect(await reasonOf((await pdfOf(words)).subarray(0, 200))).toBe("file_damaged");
  });
});
