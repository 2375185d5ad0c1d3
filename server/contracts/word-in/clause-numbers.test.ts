import { expect, it } from "vitest";
import { abstractList, level, list, numbered, paragraph, run, style, styled, table } from "../../testing/word-files";
import { linesOf, readBody } from "../../testing/word-reading";

/** Each place is a level of the list 1, or a level and a list. */
const clauses = (places) => places.map((place) => paragraph("x", numbered(...[place].flat())));
const labelsIn = async (body, parts = {}) =>
  (await linesOf(body, parts)).map((line) => line.replace(/ ?x$/, "").trim()).join(" ");
const labelsOf = (places, numbering?) => labelsIn(clauses(places), numbering && { numbering });
const oneList = (...levels) => abstractList(1, levels) + list(1, 1);
const override = (index, inner) => `<w:lvlOverride w:ilvl="${index}">${inner}</w:lvlOverride>`;
const startAt = (index, value) => override(index, `<w:startOverride w:val="${value}"/>`);
const DECIMAL = [level(0, "decimal", "%1."), level(1, "decimal", "%1.%2"), level(2, "decimal", "%1.%2.%3")];

it("counts each level afresh under a new clause, and indents it as Word does", async () => {
  expect(await linesOf(clauses([0, 1, 2, 2, 3, 3, 1, 2, 0, 1]))).toEqual(
    ["1.", "1.1", "    (a)", "    (b)", "        (i)", "        (ii)", "1.2", "    (a)", "2.", "2.1"].map(
      (label) => `${label} x`,
    ),
  );
});

it("writes a number from several levels, each in its own format", async () => {
  const numbering = oneList(
    level(0, "decimal", "%1", "", 7),
    level(1, "decimal", "%1.%2", "", 4),
    level(2, "lowerLetter", "(%3)", "", 2),
    level(3, "lowerRoman", "(%3)(%4)"),
  );
  expect(await labelsOf([0, 1, 2, 3, 3], numbering)).toBe("7 7.4 (b) (b)(i) (b)(ii)");
});

it.each([
  ["lowerLetter", 26, "z aa bb"],
  ["upperLetter", 52, "ZZ AAA BBB"],
  ["lowerRoman", 48, "xlviii xlix l"],
  ["upperRoman", 3, "III IV V"],
  ["decimalZero", 9, "09 10 11"],
  ["ordinal", 11, "11th 12th 13th"],
  ["ordinalText", 19, "Nineteenth Twentieth Twenty-first"],
  ["cardinalText", 99, "Ninety-nine One hundred One hundred one"],
  ["chineseCounting", 10, "十 十一 十二"],
  ["russianLower", 1, "а б в"],
  ["decimal", 0, "0 1 2"],
])("counts in %s from %i", async (format, start, labels) => {
  expect(await labelsOf([0, 0, 0], oneList(level(0, format, "%1", "", start)))).toBe(labels);
});

it("falls back on digits for a format that it does not know, and says so", async () => {
  const { markdown, warnings } = await readBody(clauses([0]), { numbering: oneList(level(0, "bahtText", "%1)")) });
  expect([markdown, warnings]).toEqual(["1) x\n", [expect.stringContaining("clause numbers")]]);
});

it("writes legal numbering in digits", async () => {
  const numbering = oneList(
    level(0, "upperRoman", "Article %1", "", 4),
    level(1, "decimalZero", "§%1.%2", "<w:isLgl/>"),
  );
  expect(await labelsOf([0, 1, 1], numbering)).toBe("Article IV §4.01 §4.02");
});

it("counts a skipped level as used", async () => {
  expect(await labelsOf([0, 2, 1], oneList(...DECIMAL))).toBe("1. 1.1.1 1.2");
});

it("goes on counting through plain paragraphs and tables, and past another list", async () => {
  const numbering = oneList(...DECIMAL) + abstractList(2, [level(0, "upperLetter", "(%1)")]) + list(2, 2);
  const body = [...clauses([0, [0, 2]]), paragraph("Plain"), table([clauses([1])]), ...clauses([1, [0, 2]])];
  expect(await labelsIn(body, { numbering })).toBe("1. (A) Plain 1.1 1.2 (B)");
});

it("counts lists of one definition together, unless one of them restarts", async () => {
  const numbering = oneList(...DECIMAL) + list(2, 1) + list(3, 1, startAt(0, 1)) + list(4, 1, startAt(1, 5));
  expect(await labelsOf([0, [0, 2], [0, 3], [0, 3], 1, [1, 4], [1, 4]], numbering)).toBe("1. 2. 1. 2. 2.1 2.5 2.6");
});

it("takes a list's own format for a level, without restarting it", async () => {
  const numbering = oneList(...DECIMAL) + list(2, 1, override(1, level(1, "lowerLetter", "%1(%2)")));
  expect(await labelsOf([0, 1, [1, 2], 1], numbering)).toBe("1. 1.1 1(b) 1.3");
});

it.each([
  [0, "1. 1.1 (1) 1.2 (2) 2. 2.1 (3)"],
  [1, "1. 1.1 (1) 1.2 (2) 2. 2.1 (1)"],
])("restarts a level only after level %i", async (after, labels) => {
  const numbering = oneList(...DECIMAL.slice(0, 2), level(2, "decimal", "(%3)", `<w:lvlRestart w:val="${after}"/>`));
  expect(await labelsOf([0, 1, 2, 1, 2, 0, 1, 2], numbering)).toBe(labels);
});

it("numbers by style, also through the style that one is based on, unless the paragraph switches that off", async () => {
  const inList = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>';
  const parts = {
    styles:
      style("One", "Clause", inList) +
      style("Two", "Subclause", '<w:basedOn w:val="One"/>') +
      style("Fine", "Fine print", '<w:basedOn w:val="Two"/>'),
    numbering: oneList(level(0, "decimal", "%1.", styled("One")), level(1, "decimal", "%1.%2", styled("Two"))),
  };
  const body = [styled("One"), styled("Two"), styled("Two") + numbered(0, 0), styled("Fine"), styled("One")];
  const lines = await linesOf(
    body.map((properties) => paragraph("x", properties)),
    parts,
  );
  expect(lines).toEqual(["1. x", "1.1 x", "x", "1.2 x", "2. x"]);
});

it("finds the levels of a list that only names a list style", async () => {
  const parts = {
    styles: style("Legal", "Legal", '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>', "numbering"),
    numbering: oneList(...DECIMAL) + abstractList(2, ['<w:numStyleLink w:val="Legal"/>']) + list(2, 2),
  };
  expect(await labelsIn(clauses([0, [1, 2], [0, 2]]), parts)).toBe("1. 1.1 2.");
});

it("gives no number to a deleted clause, and keeps that of an empty one", async () => {
  const deleted = paragraph(
    "<w:del><w:r><w:delText>Gone</w:delText></w:r></w:del>",
    `${numbered(0)}<w:rPr><w:del/></w:rPr>`,
  );
  expect(await labelsIn([...clauses([0]), deleted, paragraph([], numbered(0)), ...clauses([0])])).toBe("1. 2. 3.");
});

it("keeps the number of a heading that runs into its clause", async () => {
  const heading = paragraph(run("Fees. ", "<w:b/>"), `${numbered(0)}<w:rPr><w:vanish/><w:specVanish/></w:rPr>`);
  expect(await linesOf([heading, paragraph("Pay on time.")])).toEqual(["1. **Fees.** Pay on time."]);
});

it("writes all bullets alike, but keeps a check box that stands in a bullet's place", async () => {
  const font = (name) => `<w:rPr><w:rFonts w:ascii="${name}"/></w:rPr>`;
  const numbering = oneList(
    level(0, "bullet", "\uF0B7", font("Symbol")),
    level(1, "bullet", "o", font("Courier New")),
    level(2, "bullet", "\uF0A8", font("Wingdings")),
  );
  expect(await labelsOf([0, 1, 2], numbering)).toBe("- - ☐");
});

it("gives headings at one level of a list the same rank, whatever their styles", async () => {
  const heading = (text, id, at) => paragraph(text, styled(id) + numbered(at));
  const body = [heading("Scope", "Heading2", 0), heading("Work", "Heading2", 1), heading("Fees", "Heading3", 0)];
  expect(await linesOf(body)).toEqual(["## 1. Scope", "### 1.1 Work", "## 2. Fees"]);
});

it("reads a clause whose list is missing as a plain paragraph", async () => {
  expect(await linesOf(clauses([[0, 9], 8]))).toEqual(["x", "x"]);
});
