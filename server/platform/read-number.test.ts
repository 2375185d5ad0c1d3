import fc from "fast-check";
import { expect, test } from "vitest";
import { readingsOf, showNumber, writeNumber } from "./read-number";

test.each([
  ["1200", 1200],
  ["12,50", 12.5],
  ["12.50", 12.5],
  ["0,250", 0.25],
  [",5", 0.5],
  ["12.", 12],
  ["007", 7],
  ["1,250.50", 1250.5],
  ["1.250,50", 1250.5],
  ["1.250.000", 1_250_000],
  ["12,34,567", 1_234_567],
  ["1 250,500", 1250.5],
  ["1\u202f250\u00a0000", 1_250_000],
  ["1'250.5", 1250.5],
  ["1’250", 1250],
  ["50k", 50_000],
  ["1,1 K", 1100],
  ["−3,5", -3.5],
  ["-0", 0],
  [" +4 ", 4],
  ["١٬٢٥٠", 1250],
  ["١٫٢٥٠", 1.25],
  ["۱۲٫۵", 12.5],
  ["१२००", 1200],
  ["๑๒", 12],
  ["１２．５", 12.5],
])("%s is %d", (typed, value) => expect(readingsOf(typed)).toEqual([value]));

test.each([
  ["50.000", [50_000, 50]],
  ["1,250", [1250, 1.25]],
  ["-1,250", [-1250, -1.25]],
  ["1500.000", [1_500_000, 1500]],
  ["5,0000", [50_000, 5]],
  ["1.250k", [1_250_000, 1250]],
  ["١,٢٥٠", [1250, 1.25]],
])("%s has two readings", (typed, values) => expect(readingsOf(typed)).toEqual(values));

const NOT_FIGURES = ["", "-", ".", "k", "5m", "1e3", "0x10", "5²", "½", "12 50", "12'50", "1.2.3", "1,25,0", "10-20"];
test.each([...NOT_FIGURES, "(5)", "5%", "$5", "1,250.000,5", "Infinity", "9007199254740993", "9".repeat(400)])(
  "%s has no reading",
  (typed) => expect(readingsOf(typed)).toEqual([]),
);

test("a figure may carry its own unit, and no other", () => {
  expect([readingsOf("1200 eur", "EUR"), readingsOf("€12,5", "€"), readingsOf("5 m2", "m2")]).toEqual([
    [1200],
    [12.5],
    [5],
  ]);
  expect([readingsOf("1200 USD", "EUR"), readingsOf("50k", "kEUR")]).toEqual([[], []]);
  expect([readingsOf("300K", "K"), readingsOf("5000", "000")]).toEqual([[300], [5000]]);
});

test("a number that is written or shown reads back as itself alone", () => {
  const thousandths = fc.integer().map((each) => each / 1000);
  const numbers = fc.oneof(thousandths, fc.double({ noNaN: true, noDefaultInfinity: true }));
  fc.assert(
    fc.property(numbers, (value) => {
      for (const text of [writeNumber(value), showNumber(value)]) expect(readingsOf(text)).toEqual([value || 0]);
    }),
    { examples: [[1.125], [1125.125], [0.1 + 0.2], [1e21], [1e-7]] },
  );
});

test("what any locale writes is among the readings", () => {
  const locales = "en de fr de-CH en-IN es pt-BR ru sv pl he ar-EG fa bn mr my ne th-u-nu-thai ja".split(" ");
  fc.assert(
    fc.property(fc.constantFrom(...locales), fc.integer(), fc.constantFrom(1, 100, 1000), (locale, whole, parts) => {
      expect(readingsOf((whole / parts).toLocaleString(locale))).toContain(whole / parts);
    }),
    { numRuns: 300 },
  );
});
