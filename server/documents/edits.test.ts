import { expect, test } from "vitest";
import { applyEdits } from "./edits";

const edit = (text, old) => () => applyEdits(text, [{ old, new: "" }]);

test.each([
  [
    "Pay in 30\u00A0days.",
    "30 days",
    'a no-break space (U+00A0) where it has a space (U+0020). The text has "30\\u00a0days"',
  ],
  ["The Tenant’s pet", "Tenant's", `"’" (U+2019) where it has "'" (U+0027). The text has "Tenant’s"`],
  ["Pages 3–4", "3-4", '"–" (U+2013) where it has "-" (U+002D)'],
  [
    "A de\u00ADposit",
    "deposit",
    'an invisible character (U+00AD) where it has "p" (U+0070). The text has "de\\u00adposit"',
  ],
  ["Pay in\n30 days", "in 30", 'a line break (U+000A) where it has a space (U+0020). The text has "in\\n30"'],
  ["Fee.  Late", "Fee. Late", 'a space (U+0020) where it has "L" (U+004C)'],
  ["A cafe\u0301 table", "café", 'The text has "cafe\\u0301"'],
  ["The Buyer", "the buyer", '"T" (U+0054) where it has "t" (U+0074)'],
])("an edit of %j that quotes %j is told how the two differ", (text, old, cause) => {
  expect(edit(text, old)).toThrow(cause);
});

test("the quotation in the refusal makes the edit work", () => {
  const text = "Pay\tin 30\u202Fdays\u200B, net.";
  expect(edit(text, "Pay in 30 days, net")).toThrow(String.raw`The text has "Pay\tin 30\u202fdays\u200b, net"`);
  expect(edit(text, JSON.parse(String.raw`"Pay\tin 30\u202fdays\u200b, net"`))()).toBe(".");
});
