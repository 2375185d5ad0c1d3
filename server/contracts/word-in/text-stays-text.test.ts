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
  clause: (runs) => [paragraph(runs, numbered(0)), "1.$"],
  cell: (runs) => [
    table([
      ["A", "B"],
      [paragraph(runs), "C"],
    ]),
    "AB$C",
  ],
};

const withoutSpace = (text) => text.replace(/\s+/g, "");

async function expectShown(pieces, place) {
  const [xml, around] = PLACES[place](pieces.map(([text, look]) => run(text === "\n" ? "<w:br/>" : text, look)));
  const { markdown } = await readBody([paragraph("Before"), xml, paragraph("After")]);
  const text = around.replace("$", () => pieces.map(([text]) => text).join(""));
  expect(withoutSpace(shownOnPage(markdown)), markdown).toBe(withoutSpace(`Before${text}After`));
}

it.each(Object.keys(PLACES))("shows each of Markdown's marks as text in the place %j", async (place) => {
  for (const mark of MARKS) {
    for (const text of [`${mark}word${mark} 5`, `Order ${mark}`]) await expectShown([[text, ""]], place);
  }
});

it("shows any mixture of marks, words and stress as it was typed", async () => {
  const text = fc.oneof(fc.constantFrom(...MARKS), fc.constantFrom("fee", "12", " ", " ", "\n", "甲"));
  const pieces = fc.array(fc.tuple(text, fc.constantFrom(...LOOKS)), { minLength: 1, maxLength: 8 });
  await fc.assert(fc.asyncProperty(pieces, fc.constantFrom(...Object.keys(PLACES)), expectShown), {
    seed: 1,
    numRuns: Number(process.env.FUZZ_RUNS ?? 500),
  });
});
