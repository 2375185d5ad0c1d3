import { expect, test } from "vitest";
import { fillText } from "./term-text";

const terms = [
  { key: "rent", min: 0, max: 5000, step: 1 },
  { key: "days", min: 0, max: 999, step: 1 },
  { key: "start", options: ["1 March", "Easter"] },
];
const fill = (words) =>
  fillText(terms, `${words}\n{{rent}}, {{days}}, {{start}}`, { rent: 1200, days: 300, start: "1 March" });

test.each([
  "The rent is {{rent}}0 EUR",
  "1{{rent}}",
  "{{rent}}{{days}}",
  "{{rent}},{{days}}",
  "{{rent}},000",
  "{{rent}}.50",
  "{{rent}}'000",
  "{{rent}} 000",
  "{{rent}}\u202f000",
  "1 {{days}}",
  "0.{{rent}}",
  "pay .{{rent}}",
  "{{rent}}\u200b0",
  `{{rent}}${"\u2060".repeat(50)}0`,
  "**{{rent}}**0",
  "[{{rent}}](https://example.com)0",
  "{{rent}}\u00b2",
  "{{rent}}\u0660",
  "2{{start}}",
])("%j is refused, since the value would read as another figure", (words) => {
  expect(() => fill(words)).toThrow(/next to other digits/);
});

test.each([
  ["It is {{rent}}. 5 days later", "It is 1200. 5 days later"],
  ["1. {{rent}} EUR", "1. 1200 EUR"],
  ["{{days}}-{{rent}}, or {{days}}/12", "300-1200, or 300/12"],
  ["\u20ac{{rent}}, **{{days}}**m", "\u20ac1200, **300**m"],
  ["From {{start}} 2027", "From 1 March 2027"],
  ["| {{rent}} | 500 |", "| 1200 | 500 |"],
  ["Clause 4\n\n{{days}} days", "Clause 4\n\n300 days"],
  ["Pay {{rent}} 12 times", "Pay 1200 12 times"],
])("%j is filled in", (words, filled) => expect(fill(words)).toBe(`${filled}\n1200, 300, 1 March`));
