import { z, type ZodError } from "zod";
import { Refusal } from "./refusal";

const KINDS: Record<string, string> = {
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  object: "an object",
  record: "an object",
  array: "a list",
};

const inBackticks = (names: string[]): string => names.map((name) => `\`${name.slice(0, 40)}\``).join(", ");

// Each phrase completes a sentence that begins with the field's name.
z.config({
  customError(issue) {
    if (issue.input === undefined) return "is required";
    switch (issue.code) {
      case "invalid_type":
        return `must be ${KINDS[issue.expected] ?? issue.expected}`;
      case "too_big":
        return `must be at most ${issue.maximum}`;
      case "too_small":
        return `must be at least ${issue.minimum}`;
      case "invalid_value":
        return `must be one of ${issue.values.join(", ")}`;
      case "invalid_format":
        return `must be a valid ${issue.format}`;
      case "unrecognized_keys": {
        const known = issue.inst instanceof z.ZodObject ? `, only ${inBackticks(Object.keys(issue.inst.shape))}` : "";
        return `does not take ${inBackticks(issue.keys)}${known}`;
      }
      default:
        return "is not valid";
    }
  },
});

export function invalidInput(error: ZodError): Refusal {
  const fields = error.issues.slice(0, 3).map((issue) => ({ name: issue.path.join("."), problem: issue.message }));
  const sentences = fields.map(({ name, problem }) => `${name ? `\`${name}\`` : "The request"} ${problem}.`);
  return new Refusal("invalid_request", sentences.join(" "), { field: fields[0]?.name || undefined });
}

export function countCodePoints(value: string): number {
  return Array.from(value).length;
}

export function exceedsCodePoints(value: string, max: number): boolean {
  return value.length > max && countCodePoints(value) > max;
}

/** Text that can be stored exactly as it was sent. */
export const storableText = z
  .string()
  .refine((value) => !value.includes("\0"), "holds a NUL character (U+0000), which cannot be stored")
  .refine((value) => value.isWellFormed(), "holds half of a surrogate pair, which is not Unicode text");

export function text(maxCodePoints: number): z.ZodString {
  return storableText
    .refine((value) => !exceedsCodePoints(value, maxCodePoints), {
      error: ({ input }) => `must have at most ${maxCodePoints} characters, and has ${countCodePoints(String(input))}`,
    })
    .meta({ maxLength: maxCodePoints });
}

export function filled(schema: z.ZodString): z.ZodString {
  return schema.refine((value) => /\S/.test(value), "must not be empty");
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodNumber {
  return z.int().min(min).max(max);
}

/** Check an id with this before a query, so that a malformed one gives "not found" instead of a database error. */
export function isUuid(id: string): boolean {
  return z.regexes.guid.test(id);
}
