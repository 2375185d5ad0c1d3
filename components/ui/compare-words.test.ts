import fc from "fast-check";
import { expect, test } from "vitest";
import { compareWords } from "./compare-words";

const changesOf = (before, after) => compareWords(before, after).filter((stretch) => "added" in stretch);
const sidesOf = (stretches) =>
  ["removed", "added"].map((side) => stretches.map((each) => each.same ?? each[side]).join(""));

test.each([
  ["Pay 1,500 by May.", "Pay 1,800 by May.", "1,500", "1,800"],
  ["It is due at once, in full.", "It is paid by June in full.", "due at once,", "paid by June"],
  ["賃料は1,500円とする。", "賃料は1,800円とする。", "1,500", "1,800"],
  ["甲が支払う。", "乙が支払う。", "甲", "乙"],
  ["ราคาสูงมาก", "ราคาดีมาก", "สูง", "ดี"],
  ["one\ntwo", "one\r\ntwo", "\n", "\r\n"],
])("%j and %j differ in just what changed", (before, after, removed, added) => {
  expect(changesOf(before, after)).toEqual([{ removed, added }]);
});

test("both texts can be read back whole from any comparison", () => {
  const unit = fc.constantFrom("a", "b", " ", "\n", "\r", "\t", "語", "\u0301", "\u200B", "\uFEFF", "\u2028", "🙂");
  const text = fc.string({ unit, maxLength: 30 });
  const readsBack = (before, after) => {
    expect(sidesOf(compareWords(before, after))).toEqual([before, after]);
  };
  fc.assert(fc.property(text, text, readsBack), { seed: 1, numRuns: 300 });
  readsBack("a b ".repeat(50_000), "b b a ".repeat(33_000));
});
