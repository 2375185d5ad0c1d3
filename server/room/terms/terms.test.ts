import fc from "fast-check";
import { expect, test } from "vitest";
import { invalidInput } from "../../platform/validation";
import { fillText } from "./term-text";
import { checkValues, numberAt } from "./terms";
import { termsSchema, valuesSchema } from "./term.inputs";

const rent = { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 };
const start = { key: "start", options: ["1 March", "{{rent}} $&"] };
const terms = termsSchema.parse([rent, start]);
const refusal = (field, words) =>
  expect.objectContaining({ reason: "invalid_request", details: { field }, message: expect.stringContaining(words) });

test.each([
  [[], undefined, "at least 1 term"],
  [Array.from({ length: 13 }, (_, index) => ({ ...rent, key: `k${index}` })), undefined, "at most 12 terms"],
  [[rent, { ...start, key: "Rent" }], "1.key", "repeats an earlier key"],
  [[{ ...rent, key: "monthly  rent" }], "0.key", "single spaces"],
  [[{ ...rent, key: "__proto__" }], "0.key", "must not be __proto__"],
  [[{ ...rent, key: "2027" }], "0.key", "must have a letter in it"],
  [[{ ...rent, key: "rent {net}" }], "0.key", "must not hold braces or backticks"],
  [[{ ...rent, key: "rent\n- deposit" }], "0.key", "must be one line"],
  [[{ ...rent, key: "rent\u202E" }], "0.key", "must not hold invisible characters"],
  [
    [
      { ...rent, key: "Ann's" },
      { ...rent, key: "Ann’s" },
    ],
    "1.key",
    "repeats an earlier key",
  ],
  [[rent, null], "1", "must be an object"],
  [[{ ...rent, max: 900 }], "0.max", "more than `min`"],
  [[{ ...rent, step: 0 }], "0.step", "more than 0"],
  [[{ ...rent, step: 901 }], "0.step", "at most `max` less `min`"],
  [[{ ...rent, step: undefined }], "0.step", "is required"],
  [[{ ...rent, step: 1e-12 }], "0", "at most 15 digits"],
  [[{ ...rent, unit: "{{start}}" }], "0.unit", "braces"],
  [[{ ...start, min: 1 }], "0.min", "beside `options`"],
  [[{ ...start, options: ["a", "A"] }], "0.options.1", "repeats an earlier option"],
  [[{ ...start, options: ["a", "b\n- deposit: none"] }], "0.options.1", "one line"],
  [[{ ...start, options: ["a", "__proto__"] }], "0.options.1", "must not be"],
])("refuses the terms %j", (input, field, words) => {
  expect(invalidInput(termsSchema.safeParse(input).error)).toEqual(refusal(field, words));
});

test.each([
  [{ rent: 1810, start: "1 March" }, "values.rent", "from 900 to 1800"],
  [{ rent: 1205, start: "1 March" }, "values.rent", "steps of 10 from 900"],
  [{ rent: "1200", start: "1 March" }, "values.rent", "must be a number"],
  [{ rent: 1200, start: "2 March" }, "values.start", '"1 March"'],
  [{ rent: 1200 }, "values.start", "is required"],
  [{ rent: 1200, start: "1 March", pets: 1 }, "values.pets", "is not a term"],
])("refuses the values %j", (values, field, words) => {
  expect(() => checkValues(terms, values)).toThrow(refusal(field, words));
});

test("keys that every object has are ordinary, and `__proto__` is refused aloud", () => {
  const odd = termsSchema.parse([{ ...rent, key: "constructor" }]);
  expect(() => checkValues(odd, {})).toThrow(refusal("values.constructor", "is required"));
  expect(fillText(odd, "{{constructor}}", checkValues(odd, valuesSchema.parse({ constructor: 900 })))).toBe("900");
  expect(() => fillText(odd, "{{toString}}", { constructor: 900 })).toThrow(refusal("text", "{{toString}}"));
  expect(valuesSchema.safeParse(JSON.parse('{"__proto__": 1}')).error.message).toContain("does not take `__proto__`");
});

test.each(["Price (€)", "Tenant's deposit", "No. of seats", "1st payment", "% off", "R&D / year", "料金（円）"])(
  "%s is a key in values, placeholders and refusals",
  (key) => {
    const named = termsSchema.parse([{ ...rent, key }]);
    const values = checkValues(named, { [key]: 900 });
    expect(fillText(named, `Pay {{${key.replace("'", "’")}}}.`, values)).toBe("Pay 900.");
    expect(fillText(named, "Pay.", values)).toBe(`Pay.\n\n- ${key}: 900 EUR\n`);
    expect(() => checkValues(named, { [key]: 1 })).toThrow(refusal(`values.${key}`, "from 900 to 1800"));
  },
);

test("fills a text once, and lists the terms that it leaves out", () => {
  const values = { rent: 1200, start: "{{rent}} $&" };
  expect(fillText(terms, "{{ rent }} from {{start}}", values)).toBe("1200 from {{rent}} $&");
  expect(fillText(terms, "From {{start}}.", values)).toBe("From {{rent}} $&.\n\n- rent: 1200 EUR\n");
});

test("every step is an exact decimal, with no exponent", () => {
  const property = fc.property(fc.nat(9_000_000), fc.integer({ min: 1, max: 8 }), (steps, decimals) => {
    const [term] = termsSchema.parse([{ key: "x", min: 0, max: 900_000, step: Number(`1e-${decimals}`) }]);
    const digits = String(steps).padStart(decimals + 1, "0");
    const written = `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`.replace(/\.?0*$/, "");
    expect(fillText([term], "{{x}}", checkValues([term], { x: numberAt(term, steps) }))).toBe(written);
  });
  fc.assert(property, { seed: 1, examples: [[3, 1] as const, [1, 8] as const] });
  const tenths = [{ key: "x", min: 0, max: 1, step: 0.1 }];
  expect(() => checkValues(tenths, { x: 0.1 + 0.2 })).toThrow(refusal("values.x", "as 0.3 does"));
});
