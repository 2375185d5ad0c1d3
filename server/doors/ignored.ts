import { z } from "zod";
import { quoted } from "../platform/names";
import type { Call } from "./call";
import { readJson, type BodyFormat } from "./read-body";
import type { UnknownField } from "./unknown-fields";

// A field that a route neither accepts nor refuses is listed in the reply, so that nothing is ignored silently.

const MOST_NAMES = 50;
const NAME_CHARACTERS = 80;
/** A proxy refuses a reply whose headers pass a few KiB. */
const HEADER_CHARACTERS = 1000;

/** Stands for a body that has no fields to name. */
const WHOLE_BODY: UnknownField = ["(body)", null];

const ADVICE = new Map([["attachments", "Upload each file to /files, and name its id in `files`."]]);

export interface Ignored {
  ignored: string[];
  hint: string;
}

/** What a route declares of its fields. */
type Takes = Pick<BodyFormat, "markdownField"> & { query?: z.ZodType; body?: z.ZodType };

const fieldsOf = (schema: z.ZodType | undefined): string[] =>
  schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];

/** The query's parameters that `shape` lacks. An empty one is absent. */
export function unknownParameters(url: string, shape: z.ZodRawShape = {}, family?: string): UnknownField[] {
  const start = url.indexOf("?");
  if (start === -1) return [];
  return [...new URLSearchParams(url.slice(start))].filter(
    ([name, value]) => value !== "" && !Object.hasOwn(shape, name) && !(family && name.startsWith(family)),
  );
}

export function hasBody({ req }: Call): boolean {
  return Number(req.header("content-length")) > 0 || req.header("transfer-encoding") !== undefined;
}

/** Lists the fields that were sent to a route that takes no body. A malformed body is listed too, not refused. */
export async function fieldsOfUnwantedBody({ req }: Call): Promise<UnknownField[]> {
  if (req.method === "GET" || req.method === "HEAD") return [WHOLE_BODY];
  return readJson(req.raw).then(Object.entries, () => [WHOLE_BODY]);
}

export function ignoredBy({ query, body, markdownField }: Takes, given: UnknownField[]): Ignored | undefined {
  if (given.length === 0) return undefined;
  const names = [...new Set(given.map(([path]) => path))];
  const inBackticks = (fields: string[]): string => fields.map((field) => `\`${field}\``).join(", ");
  const places = [
    fieldsOf(query).length > 0 && `${inBackticks(fieldsOf(query))} in the query`,
    body && `${inBackticks(fieldsOf(body)) || "its fields"} in the body${markdownField ? " or the query" : ""}`,
  ].filter(Boolean);
  const sentences = [
    `The call succeeded without the fields in \`ignored\`${names.length > MOST_NAMES ? " and more" : ""}.`,
    ...new Set(names.flatMap((name) => ADVICE.get(name) ?? [])),
    places.length > 0 ? `It takes ${places.join(", and ")}.` : "It takes no fields.",
  ];
  const ignored = names.slice(0, MOST_NAMES).map((name) => name.slice(0, NAME_CHARACTERS).toWellFormed());
  return { ignored, hint: sentences.join(" ") };
}

/** Every reply names ignored fields in this header, because a stream or a file has no other place for them. */
export const IGNORED_HEADER = "parlour-ignored";

export function ignoredHeaderOf({ ignored }: Ignored): string {
  return ignored.map(encodeURIComponent).join(", ").slice(0, HEADER_CHARACTERS);
}

export function ignoredText({ ignored, hint }: Ignored): string {
  return `- ignored: ${ignored.map(quoted).join(", ")}\n- hint: ${hint}\n\n`;
}

/** Puts the fields at the start of a JSON object that is being streamed. */
export async function* withIgnoredFirst(parts: AsyncIterable<string>, ignored?: Ignored): AsyncGenerator<string> {
  let opening = ignored && `${JSON.stringify(ignored).slice(0, -1)},`;
  for await (const part of parts) {
    yield opening ? opening + part.slice("{".length) : part;
    opening = undefined;
  }
}
