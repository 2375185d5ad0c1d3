import { expect, test } from "vitest";
import { contradicts } from "./word-move";

const rent = { key: "rent", min: 900, max: 1800, step: 10 };
const start = { key: "start", options: ["5 March", "15 March", "1 April"] };
const values = { rent: 1200, start: "15 March", deposit: 2 };

test.each([
  ["I can pay 1,200 from 15 March.", false],
  ["That is as far as I can go today.", false],
  ["家賃は１２００でいかがでしょう。", false],
  ["I can pay 1,250.", true],
  ["I can pay 1.3k.", true],
  ["1200 now, and 50 more later.", true],
  ["We could start on 5 MARCH.", true],
  ["Say fourteen hundred.", true],
])("%j contradicts the offer: %s", (words, expected) => {
  expect(contradicts(words, [rent, start], values)).toBe(expected);
});

test("with two numbers on offer, a figure could be taken for the wrong one", () => {
  const terms = [rent, { key: "deposit", min: 0, max: 3, step: 1 }];
  expect(contradicts("A rent of 2 and a deposit of 1200.", terms, values)).toBe(true);
  expect(contradicts("I have come towards you on the deposit.", terms, values)).toBe(false);
});
