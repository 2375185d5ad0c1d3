import { expect, test } from "vitest";
import { withEndingsOf } from "./line-endings";

test.each([
  ["a\r\nb\r\n", "a\nb\n", "a\r\nb\r\n"],
  ["a\r\nb\r\nc", "a\nB\nnew\nc", "a\r\nB\r\nnew\r\nc"],
  ["a\r\nb\nc\rd\ne", "a\nb\nc\nd\nE", "a\r\nb\nc\rd\nE"],
  ["a\r\nb", "a\nb\nc", "a\r\nb\r\nc"],
  ["a\r\nb", "a", "a"],
  ["a\nb", "a\nc", "a\nc"],
])("editing %j into %j keeps the endings that were not touched", (original, typed, saved) => {
  expect(withEndingsOf(original, typed)).toBe(saved);
});
