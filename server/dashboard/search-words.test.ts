import { expect, test } from "vitest";
import { excerptAround, prefixesOf, wordsOf } from "./search-words";

test.each([
  ["Ship v2.1, then SHIP it", ["ship", "v2", "1", "then", "it"]],
  ["Café ÜBER Ｆｕｌｌ", ["cafe", "uber", "full"]],
  ["Релиз готов", ["релиз", "готов"]],
  ["发布计划。OK", ["发布", "布计", "计划", "划", "ok"]],
  ["🎉 !?", []],
])("finds the words of %s", (text, words) => {
  expect(wordsOf(text)).toEqual(words);
});

test("leaves no operator of a tsquery in a query's words", () => {
  expect(prefixesOf(String.raw`it's !a | (b\ <-> c):*`)).toEqual(["'it':*", "'s':*", "'a':*", "'b':*", "'c':*"]);
});

const FILLER = "İﬁ é concatenate 漢字 ".repeat(40);

test.each([
  ["cafe", ["Café"]],
  ["CAFÉ", ["cafe"]],
  ["cat", ["cats"]],
  ["full", ["Ｆｕｌｌ"]],
  ["οδός", ["ΟΔΌΣ"]],
  ["계획", ["계획을"]],
  ["计划", ["发布计划书"]],
  ["friday ship", ["shipping", "Friday"]],
])("an excerpt holds what %s found", (query, words) => {
  const excerpt = excerptAround(FILLER + words.join(` ${FILLER}`) + ` ${FILLER}`, query);
  for (const word of words) expect(excerpt).toContain(word);
  expect(excerpt.length).toBeLessThan(250 * words.length);
});
