import type { OpenAPIDocument } from "hono-openapi";
import type { z } from "zod";

export type Schema = z.core.JSONSchema.BaseSchema;
export type Content = Record<string, { schema?: Schema; example?: unknown } | undefined>;

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required?: boolean;
  description?: string;
  schema: Schema;
}

/** The parts of an OpenAPI operation that our document uses. */
export interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  security: Record<string, unknown>[];
  parameters?: Parameter[];
  requestBody?: { description?: string; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
  "x-same-as"?: string;
  "x-example-sends"?: string[];
}

export interface Entry extends Operation {
  method: string;
  path: string;
  /** The other paths of the same call. */
  alsoAt: string[];
}

export interface Section {
  slug: string;
  name: string;
  description: string;
  entries: Entry[];
}

export interface Reference {
  origin: string;
  version: string;
  sections: Section[];
  schemas: Record<string, Schema>;
  refusals: { reason: string; status: number; hint: string }[];
}

/** The document, arranged for reading: by section, with each call once. */
export function referenceOf(document: OpenAPIDocument & { "x-refusals"?: Reference["refusals"] }): Reference {
  const all = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item as Record<string, Operation>).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
    })),
  );
  const entries = all
    .filter((each) => !each["x-same-as"])
    .map((entry) => ({
      ...entry,
      alsoAt: all.filter((each) => each["x-same-as"] === entry.operationId).map(({ path }) => path),
    }));
  return {
    origin: document.servers?.[0]?.url ?? "",
    version: document.info.version,
    sections: (document.tags ?? []).map(({ name, description = "" }) => ({
      slug: name.toLowerCase(),
      name,
      description,
      entries: entries.filter(({ tags }) => tags.includes(name)),
    })),
    schemas: (document.components?.schemas ?? {}) as Reference["schemas"],
    refusals: document["x-refusals"] ?? [],
  };
}

const placeholder = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toUpperCase();

function jsonOf(example: unknown): string {
  const oneLine = JSON.stringify(example);
  return oneLine.length <= 48 ? oneLine : JSON.stringify(example, null, 2).replaceAll("\n", "\n  ");
}

/** A call to try, with the document's example as its body. */
export function curlFor(origin: string, entry: Entry): string {
  const { method, path, security, parameters = [], requestBody, "x-example-sends": wanted = [] } = entry;
  const sentIn = (place: Parameter["in"]): Parameter[] =>
    parameters.filter((each) => each.in === place && (each.required === true || wanted.includes(each.name)));
  const query = sentIn("query")
    .map(({ name }, index) => `${index ? "&" : "?"}${name}=${placeholder(name)}`)
    .join("");
  const url = origin + path.replace(/\{(\w+)\}/g, (_, name: string) => placeholder(name)) + query;
  const [credential] = Object.keys(security[0] ?? {});
  const example = requestBody?.content["application/json"]?.example;
  const implied = example ? "POST" : "GET";
  const parts = [
    `curl -s${method === implied ? "" : ` -X ${method}`} '${url}'`,
    credential && `-H 'Authorization: Bearer ${placeholder(credential)}'`,
    ...sentIn("header").map(({ name }) => `-H '${name}: ${placeholder(name)}'`),
    requestBody && !requestBody.content["application/json"] && "--data-binary @FILE",
    example !== undefined && `-d '${jsonOf(example).replaceAll("'", "'\\''")}'`,
  ];
  return parts.filter(Boolean).join(" \\\n  ");
}
