import Big from "big.js";
import { z } from "zod";
import { nameKeyOf, quoted, speakerName } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { asTyped } from "../../platform/typography";
import { text } from "../../platform/validation";
import type { Spelling } from "./figures";

const MAX_TERMS = 12;
const MAX_OPTIONS = 20;
/** A JSON number holds any decimal of this many digits exactly. */
const MAX_DIGITS = 15;
/** zod silently drops this key from a record, so no term or option may have it as its name. */
const RESERVED = "__proto__";

export type NumberTerm = {
  key: string;
  unit?: string;
  min: number;
  max: number;
  step: number;
  /** Set if the term is a figure that a party marked in the text. */
  spelling?: Spelling;
};
export type OptionTerm = { key: string; options: string[] };
export type Term = NumberTerm | OptionTerm;
export type Value = number | string;
export type Values = Record<string, Value>;

/** A number in full, never with an exponent. */
export function decimal(number: number): string {
  return Big(number).toFixed();
}

function digitsOf({ min, max, step }: NumberTerm): number {
  const parts = [min, max, step].map((number) => decimal(Math.abs(number)).split("."));
  const longest = (side: number): number => Math.max(...parts.map((part) => part[side]?.length ?? 0));
  return longest(0) + longest(1);
}

function firstRepeat(names: string[]): number {
  return names.map(nameKeyOf).findIndex((name, index, all) => all.indexOf(name) < index);
}

/** Braces would end the key's placeholder, and a backtick its name in a refusal. */
const termKey = text(40)
  .refine((key) => /\p{L}/u.test(key), { error: "must have a letter in it", abort: true })
  .refine((key) => !/[{}`]/.test(key), "must not hold braces or backticks")
  .refine((key) => /^\S+(?: \S+)*$/.test(key), "must be one line, with only single spaces between its words")
  // Persian and the Indic scripts need the two joiners.
  .refine((key) => !/(?![\s\u200C\u200D])[\p{Cc}\p{Cf}]/u.test(key), "must not hold invisible characters")
  .refine((key) => key !== RESERVED, `must not be ${RESERVED}`);

const termFields = z.strictObject({
  key: termKey,
  unit: speakerName(20)
    .refine((unit) => !/[{}]/.test(unit), "must not hold braces")
    .optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  step: z.number().optional(),
  options: z
    .array(speakerName(100).refine((option) => option !== RESERVED, `must not be ${RESERVED}`))
    .min(2, "must list at least 2 options")
    .max(MAX_OPTIONS, `must list at most ${MAX_OPTIONS} options`)
    .optional(),
});

// This is one object and not a union, because a union that fails cannot say which field is wrong.
const termSchema = termFields.transform(({ options, ...fields }, context): Term => {
  const refuse = (path: (string | number)[], message: string): never => {
    context.issues.push({ code: "custom", input: fields, path, message });
    return z.NEVER;
  };
  const { key, min, max, step } = fields;
  if (options) {
    const stray = (["unit", "min", "max", "step"] as const).find((name) => fields[name] !== undefined);
    if (stray) return refuse([stray], "is for a number, and cannot stand beside `options`");
    const repeat = firstRepeat(options);
    return repeat < 0 ? { key, options } : refuse(["options", repeat], "repeats an earlier option");
  }
  const required = "is required, unless the term has `options`";
  if (min === undefined) return refuse(["min"], required);
  if (max === undefined) return refuse(["max"], required);
  if (step === undefined) return refuse(["step"], required);
  if (max <= min) return refuse(["max"], "must be more than `min`");
  if (step <= 0) return refuse(["step"], "must be more than 0");
  const term = { ...fields, min, max, step };
  if (digitsOf(term) > MAX_DIGITS) return refuse([], `must have values of at most ${MAX_DIGITS} digits, with decimals`);
  return Big(min).plus(step).gt(max) ? refuse(["step"], "must be at most `max` less `min`") : term;
});

export const termsSchema = z
  .array(termSchema)
  .min(1, "must list at least 1 term")
  .max(MAX_TERMS, `must list at most ${MAX_TERMS} terms`)
  .superRefine(
    (terms, context) => {
      const repeat = firstRepeat(terms.map(({ key }) => asTyped(key)));
      if (repeat >= 0) context.addIssue({ code: "custom", path: [repeat, "key"], message: "repeats an earlier key" });
    },
    { when: ({ issues }) => issues.length === 0 },
  );

/** An object whose keys are a room's own words: those of its terms, or a term's options. */
export function keyed<Entry extends z.ZodType>(
  entry: Entry,
): z.ZodType<Record<string, z.output<Entry>>, Record<string, z.input<Entry>>> {
  return z.preprocess(
    (input: Record<string, z.input<Entry>>, context) => {
      if (Object.hasOwn(Object(input) as object, RESERVED)) {
        context.issues.push({ code: "custom", input, message: `does not take \`${RESERVED}\`` });
      }
      return input;
    },
    z.record(z.string(), entry),
  );
}

/** Reads such an object, so that a key like `constructor` finds nothing inherited. */
export function entryOf<Entry>(record: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Checks only the shape of values. `checkValues` checks them against a room's terms. */
export const valuesSchema = keyed(z.union([z.number(), z.string()], "must be a number, or the text of an option"));

export function invalidField(field: string, problem: string): Refusal {
  return new Refusal("invalid_request", `\`${field}\` ${problem}.`, { field });
}

export function listKeys(terms: readonly Term[]): string {
  return terms.map(({ key }) => `\`${key}\``).join(", ");
}

export function refuseUnknownKeys(terms: readonly Term[], record: object, field: string): void {
  const unknown = Object.keys(record).find((name) => !terms.some(({ key }) => key === name));
  if (unknown === undefined) return;
  const known = terms.length > 0 ? `whose terms are ${listKeys(terms)}` : "which has none";
  throw invalidField(`${field}.${unknown.slice(0, 40).toWellFormed()}`, `is not a term of this room, ${known}`);
}

export function rangeProblem({ min, max }: NumberTerm, number: number): string | undefined {
  return number >= min && number <= max ? undefined : `must be from ${decimal(min)} to ${decimal(max)}`;
}

/** How many whole steps fit between the term's `min` and a number. */
export function stepsTo({ min, step }: NumberTerm, number: number): number {
  const distance = Big(number).minus(min);
  return distance.minus(distance.mod(step)).div(step).toNumber();
}

export function numberAt({ min, step }: NumberTerm, steps: number): number {
  return Big(step).times(steps).plus(min).toNumber();
}

export function valueProblem(term: Term, value: Value): string | undefined {
  if ("options" in term) {
    const isOption = typeof value === "string" && term.options.includes(value);
    return isOption ? undefined : `must be one of ${term.options.map(quoted).join(", ")}`;
  }
  if (typeof value !== "number") return "must be a number";
  const outside = rangeProblem(term, value);
  if (outside) return outside;
  const below = numberAt(term, stepsTo(term, value));
  if (below === value) return undefined;
  return `must go in steps of ${decimal(term.step)} from ${decimal(term.min)}, as ${decimal(below)} does`;
}

/** Refuses values unless there is a good one for each term and no other. They come back in the terms' order. */
export function checkValues(terms: readonly Term[], values: Values): Values {
  refuseUnknownKeys(terms, values, "values");
  return Object.fromEntries(
    terms.map((term) => {
      const value = valueFor(term, values);
      const problem = valueProblem(term, value);
      if (problem) throw invalidField(`values.${term.key}`, problem);
      return [term.key, value];
    }),
  );
}

export function valueFor({ key }: Term, values: Values): Value {
  const value = entryOf(values, key);
  if (value === undefined) throw invalidField(`values.${key}`, "is required");
  return value;
}
