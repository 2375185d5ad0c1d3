import fc from "fast-check";
import { expect, it } from "vitest";
import { numbered, paragraph, run, styled, table } from "../../testing/word-files";
import { readBody, shownOnPage } from "../../testing/word-reading";

const MARKS = [
  ...[
    "*",
    "**",
    "_",
    "__",
    "|",
    "`",
    "```",
    "~~",
    "~~~",
    "\\",
    "#",
    "## ",
    ">",
    "-",
    "- ",
    "+ ",
    "* ",
    "---",
    "===",
    ":-:",
  ],
  ...[
    "{{x}}",
    "<b>",
    "</b>",
    "<br>",
    "<!--",
    "&amp;",
    "1. ",
    "7) ",
    "007. ",
    "[",
    "]",
    "[x]: ",
    "![",
    "(",
    ")",
    ".",
    '"',
  ],
  ...["](https://example.com)", "https://example.com/a_b", "<a@example.com>", "3*40*12", "*net*", "\\|", "\\*"],
];
const LOOKS = ["", "", "", "<w:b/>", "<w:i/>", "<w:b/><w:i/>"];
const PLACES = {
  paragraph: (runs) => [paragraph(runs), "$"],
  indented: (runs) => [paragraph(runs, '<w:ind w:left="1440"/>'), "$"],
  heading: (runs) => [paragraph(runs, styled("Heading1")), "$"],
  clause: (runs) => [paragraph(runs, numbered(0)), "#.$"],
  "indented clause": (runs) => [paragraph(runs, `${numbered(0)}<w:ind w:left="720"/>`), "#.$"],
  cell: (runs) => [
    table([
      ["A", "B"],
      [paragraph(runs), "C"],
    ]),
    "AB$C",
  ],
};

const withoutSpace = (text) => text.replace(/\s+/g, "");

/** Each block is its place and its runs, and each run is its text and its look. */
async function expectShown(blocks) {
  let [body, text, clauses] = ["", "", 0];
  for (const [place, runs] of blocks) {
    const [xml, around] = PLACES[place](runs.map(([words, look]) => run(words === "\n" ? "<w:br/>" : words, look)));
    body += xml;
    text += around.replace("#", () => `${++clauses}`).replace("$", () => runs.map(([words]) => words).join(""));
  }
  const { markdown } = await readBody([paragraph("Before"), body, paragraph("After")]);
  expect(withoutSpace(shownOnPage(markdown)), markdown).toBe(withoutSpace(`Before${text}After`));
}

it.each(Object.keys(PLACES))("shows each of Markdown's marks as text in the place %j", async (place) => {
  await expectShown(MARKS.map((mark) => [place, [[`${mark}word${mark} 5`, ""]]]));
  await expectShown(MARKS.map((mark) => [place, [[`Order ${mark}`, ""]]]));
});

it("shows any mixture of marks, words and stress as it was typed", async () => {
  const text = fc.oneof(fc.constantFrom(...MARKS), fc.constantFrom("fee", "12", " ", " ", "\n", "甲"));
  const runs = fc.array(fc.tuple(text, fc.constantFrom(...LOOKS)), { minLength: 1, maxLength: 8 });
  const blocks = fc.array(fc.tuple(fc.constantFrom(...Object.keys(PLACES)), runs), { maxLength: 5 });
  await fc.assert(fc.asyncProperty(blocks, expectShown), { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});
