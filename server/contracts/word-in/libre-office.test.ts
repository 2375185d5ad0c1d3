import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { throughLibreOffice } from "../../testing/libre-office";
import { canRun } from "../../testing/programs";
import { abstractList, level, list, longContract, numbered, paragraph, wordFile } from "../../testing/word-files";
import { shownOnPage } from "../../testing/word-reading";
import { readWord } from "./read-word";

// The page must show the words and clause numbers that LibreOffice reads in the same file, in the same order.

/** LibreOffice has a bullet for each level, and keeps direction marks. We put bars between the cells of an inner table. */
const wordsIn = (text) =>
  text
    .replace(/^[ \t]*[•◦▪] /gm, "- ")
    .replaceAll("\u200E", "")
    .split(/\s+/)
    .filter((word) => word && word !== "|");

async function expectSameWords(file, text) {
  expect(wordsIn(shownOnPage((await readWord(file)).markdown))).toEqual(wordsIn(text.toString()));
}

const folder = process.env.WORD_SAMPLES_DIR;

it.skipIf(!folder)("reads each .docx in WORD_SAMPLES_DIR as the .txt beside it says", async () => {
  const paths = readdirSync(folder).flatMap((name) => (name.endsWith(".docx") ? join(folder, name) : []));
  expect(paths).not.toEqual([]);
  for (const path of paths) await expectSameWords(readFileSync(path), readFileSync(path.replace(/docx$/, "txt")));
});

const FORMATS = ["decimal", "lowerLetter", "upperLetter", "lowerRoman", "upperRoman", "decimalZero"];
const LEVELS = [0, 1, 2, 3];

/** It has no legal numbering, which older releases of LibreOffice ignore. */
const definition = fc.tuple(
  ...LEVELS.map((at) =>
    fc
      .tuple(
        fc.constantFrom(...FORMATS),
        fc.constantFrom(`(%${at + 1})`, `Part %${at + 1}:`, "%1.%2.%3.%4".slice(0, 3 * at + 2)),
        fc.constantFrom(1, 1, 3, 25),
      )
      .map(([format, pattern, start]) => level(at, format, pattern, "", start)),
  ),
);

/** The lists 1 and 2 count apart. The list 3 goes on with the first, and the list 4 restarts it. */
function randomlyNumbered([first, second, places]) {
  const restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>';
  const numbering =
    abstractList(1, first) + abstractList(2, second) + list(1, 1) + list(2, 2) + list(3, 1) + list(4, 1, restart);
  const body = places.map(([at, id], index) => paragraph(`Clause${index}`, numbered(id === 4 ? 0 : at, id)));
  return wordFile(body, { numbering });
}

const WEB_PAGE = `<meta charset="utf-8"><h1>Lease of 3*40 m²</h1><p>Between <b>Müller &amp; Söhne</b>, <i>Landlord</i>,
  and <u>甲方</u> (see <a href="https://example.com/a_b">the plan</a>).</p>
  <ol start="7"><li>Rent<ol type="a"><li>is due<ol type="i"><li>monthly<li>in advance</ol><li>is net</ol><li>Notice</ol>
  <ul><li>Keys<ul><li>two | three</ul><li>&lt;b&gt;Parking&lt;/b&gt; {{space}}</ul><ol type="I"><li>Annex<li>Plan</ol>
  <blockquote>As seen.</blockquote>
  <table><tr><th>Room<th colspan="2">Rent<tr><td rowspan="2">A<td>1<td>2<tr><td>3<td><ol><li>x<li>y</ol></table>`;

it.skipIf(!canRun("soffice"))("reads lists of every shape, and files that LibreOffice wrote, as it does", async () => {
  const places = fc.array(fc.tuple(fc.constantFrom(...LEVELS), fc.constantFrom(1, 1, 2, 3, 4)), { minLength: 40 });
  const samples = fc.sample(fc.tuple(definition, definition, places), { seed: 1, numRuns: 8 });
  const files = [
    ...(await throughLibreOffice([WEB_PAGE], "docx:MS Word 2007 XML", "html")),
    await longContract(3),
    ...(await Promise.all(samples.map(randomlyNumbered))),
  ];
  const texts = await throughLibreOffice(files, "txt:Text (encoded):UTF8");
  for (const [index, file] of files.entries()) await expectSameWords(file, texts[index]);
});
