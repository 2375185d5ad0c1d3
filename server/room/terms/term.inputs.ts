import Big from "big.js";
import { z } from "zod";
import { nameKeyOf } from "../../platform/names";
import { speakerName } from "../../platform/speaker-name";
import { asTyped } from "../../platform/typography";
import { text } from "../../platform/validation";
import { decimal, type NumberTerm, type Term } from "./terms";

const MAX_TERMS = 12;
const MAX_OPTIONS = 20;
/** A JSON number holds any decimal of this many digits exactly. */
const MAX_DIGITS = 15;
/** zod silently drops this key from a record, so no term or option may have it as its name. */
const RESERVED = "__proto__";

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

/** Checks only the shape of values. `checkValues` checks them against a room's terms. */
export const valuesSchema = keyed(z.union([z.number(), z.string()], "must be a number, or the text of an option"));
