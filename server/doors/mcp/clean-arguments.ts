import type { z } from "zod";
import { jsonInText } from "../../platform/json-text";

type Schema = z.core.JSONSchema.BaseSchema;

const SCALAR = /^(?:true|false|null|(?:0|[1-9]\d*)(?:\.\d+)?)$/;

/** Undoes the quotes that some clients put around numbers, lists and objects. A field that takes text is left alone. */
function unquoted(value: unknown, { type, items }: Schema = {}): unknown {
  if (type === "string") return value;
  if (Array.isArray(value)) return items ? value.map((item) => unquoted(item, items as Schema)) : value;
  if (typeof value !== "string") return value;
  if (type !== "array" && type !== "object") return SCALAR.test(value) ? JSON.parse(value) : value;
  const parsed = jsonInText(value);
  if (typeof parsed === "object") return unquoted(parsed, { type, items });
  // One name, where a list of them is expected.
  return (items as Schema | undefined)?.type === "string" ? [value] : value;
}

function isBlank(value: unknown): boolean {
  return value === null || value === "" || (typeof value === "object" && Object.values(value).every(isBlank));
}

/** Drops the null, empty value or invalid 0 with which some models fill every optional argument. */
export function cleanArguments(
  given: object,
  { shape }: z.ZodObject,
  { properties = {}, required = [] }: Schema,
): object {
  const isFiller = ([name, value]: readonly [string, unknown]): boolean => {
    if (value === null) return true;
    if (!Object.hasOwn(shape, name) || required.includes(name)) return false;
    return value === 0 ? !(shape[name] as z.ZodType).safeParse(0).success : isBlank(value);
  };
  const entries = Object.entries(given).map(
    ([name, value]) => [name, unquoted(value, properties[name] as Schema | undefined)] as const,
  );
  return Object.fromEntries(entries.filter((entry) => !isFiller(entry)));
}
