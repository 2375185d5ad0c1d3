import { z } from "zod";
import { Refusal } from "../platform/refusal";

type Query = Record<string, unknown>;

/** For a route that takes no parameter, and says so. */
export const NO_QUERY = z.strictObject({});

function kindOf(field: z.core.$ZodType): string {
  if (field instanceof z.ZodPipe && (field.out instanceof z.ZodRecord || field.out instanceof z.ZodArray))
    return kindOf(field.out);
  const isWrapped = field instanceof z.ZodOptional || field instanceof z.ZodNullable || field instanceof z.ZodDefault;
  return isWrapped ? kindOf(field.unwrap()) : (field as z.ZodType).type;
}

function parseJson(name: string, value: string): unknown {
  try {
    return JSON.parse(value);
  } catch {
    throw new Refusal("invalid_json", `In a query, \`${name}\` must be percent-encoded JSON.`, { field: name });
  }
}

/** A list is JSON, or the parameter once for each item. An object is JSON. */
function typed(name: string, values: string[], field: z.core.$ZodType | undefined): unknown {
  const kind = field && kindOf(field);
  const [value = ""] = values;
  if (kind === "array") return values.length === 1 && value.startsWith("[") ? parseJson(name, value) : values;
  if (values.length > 1) throw new Refusal("invalid_request", `The query gives \`${name.slice(0, 40)}\` twice.`);
  if (kind === "record") return parseJson(name, value);
  if (kind === "boolean" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  if (kind !== "number" || !/^-?\d+(\.\d+)?$/.test(value)) return value;
  if (/^0\d/.test(value))
    throw new Refusal("invalid_request", `\`${name}\` must have no leading zero.`, { field: name });
  return Number(value);
}

/**
 * Reads the query's fields, converted to the types of `shape` where possible, and leaves validation to its schema. An
 * empty field, such as an unset shell variable produces, counts as absent.
 */
export function readQuery(url: string, shape: z.ZodRawShape): Query {
  const start = url.indexOf("?");
  if (start === -1) return {};
  const search = url.slice(start);
  try {
    // URLSearchParams would put U+FFFD in place of what it cannot decode.
    decodeURIComponent(search);
  } catch {
    throw new Refusal("invalid_utf8", "The query is not percent-encoded UTF-8. A % itself is written %25.");
  }
  const fields = new Map<string, string[]>();
  for (const [name, value] of new URLSearchParams(search)) {
    if (!fields.get(name)?.push(value)) fields.set(name, [value]);
  }
  const given = [...fields].filter(([, values]) => values.length > 1 || values[0] !== "");
  return Object.fromEntries(
    given.map(([name, values]) => [name, typed(name, values, Object.hasOwn(shape, name) ? shape[name] : undefined)]),
  );
}

/** Refuses another door's name for a cursor or a wait. Ignoring it would restart a read, or skip a wait. */
export function refuseMisnamed<Given extends object>(given: Given, rightNames: Record<string, string> = {}): Given {
  for (const [wrong, right] of Object.entries(rightNames)) {
    if (!(wrong in given) || right in given) continue;
    throw new Refusal("invalid_request", `This call takes \`${right}\`, not \`${wrong}\`.`, { field: wrong });
  }
  return given;
}
