import { STATUS_CODES } from "node:http";
import { Hono } from "hono";
import {
  describeRoute,
  generateSpecs,
  resolver,
  validator,
  type DescribeRouteOptions,
  type OpenAPIDocument,
} from "hono-openapi";
import { z } from "zod";
import { VERSION } from "../../platform/package-root";
import { REASONS } from "../../platform/refusal";
import { wholeNumber } from "../../platform/validation";
import { HEADERS } from "../read-headers";
import type { Credential, Route, Section } from "../route";
import { DESCRIPTION } from "./agent-texts";
import { NAMED_SCHEMAS } from "./named-schemas";

const PATH_PARAMETERS: Record<string, z.ZodType> = {
  roomId: z.uuid().describe("The room's id or, for reading, its watch id."),
  manageToken: z.string().describe("The last part of the manage link."),
  messageId: z.string().describe("The message's id, or its sequence."),
  participant: z.string().describe("The participant's id or name."),
  fileId: z.uuid(),
  webhookId: z.uuid(),
  eventId: z.uuid().describe("The delivery's `event_id`."),
  id: z.uuid(),
  recordId: z.uuid().describe("The decision's `accepted_record_id`."),
  revision: wholeNumber(1),
  key: z.string().describe("The template's key."),
  ref: z.string().describe("The side's ref."),
  version: wholeNumber(0),
};

const bearer = (description: string) => ({ type: "http", scheme: "bearer", description }) as const;
const SECURITY_SCHEMES = {
  participantToken: bearer("A participant's token, from joining the room."),
  organizationToken: bearer("An organization's access token, from the dashboard. It opens that organization's rooms."),
  appKey: bearer("An app's key, from the dashboard."),
} satisfies Record<Exclude<Credential, "anyone">, object>;

const IGNORED =
  "A field or parameter that a call does not know is either refused, or listed in its reply as `ignored`, with a `hint`.";

const TEXT = { schema: { type: "string" } } as const;

const tidied = (io: "input" | "output") => ({
  options: {
    io,
    override({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }) {
      // zod spells out the bounds of every integer, and the pattern of every format.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.format) delete jsonSchema.pattern;
      // A record over an enum requires keys that it does not define.
      const { required, properties, additionalProperties: value = {} } = jsonSchema;
      if (required && !properties) jsonSchema.properties = Object.fromEntries(required.map((key) => [key, value]));
      // A later version may add fields to a reply.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  },
});

const json = (schema: z.ZodType, io: "input" | "output", example?: object) => ({
  "application/json": { schema: resolver(schema, tidied(io)), example },
});

/** The fields of the path, the query and the headers. */
function parametersOf({ path, query, body, markdownField, headers = [], tagged }: Route) {
  const names = Array.from(path.matchAll(/:(\w+)/g), ([, name = ""]) => name);
  const besideMarkdown = Object.entries<z.ZodType>(markdownField && body instanceof z.ZodObject ? body.shape : {})
    .filter(([name]) => name !== markdownField && !/password$/i.test(name))
    .map(([name, field]) => [name, field.optional()] as const);
  const places = [
    ["param", names.map((name) => [name, PATH_PARAMETERS[name] ?? z.string()] as const)],
    [
      "query",
      [...besideMarkdown, ...Object.entries<z.ZodType>(query?.shape ?? {}).filter(([name]) => !names.includes(name))],
    ],
    [
      "header",
      [...headers, ...(tagged ? (["If-None-Match"] as const) : [])].map((name) => [name, HEADERS.shape[name]] as const),
    ],
  ] as const;
  return places.map(([place, fields]) =>
    validator(place, z.object(Object.fromEntries(fields)), undefined, tidied("input")),
  );
}

function bodyOf(route: Route): DescribeRouteOptions["requestBody"] {
  const { body, example, markdownField, takesForm, takesBytes, takesContract } = route;
  if (takesBytes ?? (takesContract && !body)) return { content: { "application/octet-stream": TEXT } };
  if (!body) return undefined;
  const content = json(body, "input", example);
  return {
    required: !body.safeParse({}).success,
    description:
      markdownField &&
      `As \`text/markdown\`, the body is \`${markdownField}\` itself, and the other fields go in the query.`,
    content: {
      ...content,
      ...(markdownField && { "text/markdown": TEXT }),
      ...(takesContract && { "application/octet-stream": TEXT }),
      ...(takesForm && { "application/x-www-form-urlencoded": content["application/json"] }),
    },
  };
}

function operationOf(section: Section, route: Route): DescribeRouteOptions {
  const { credentials = ["anyone", "organizationToken"], errorReply = section.errorReply } = route;
  const text = route.asText && { [route.textType ?? "text/markdown"]: TEXT };
  const responseOf = (status: string, reply: Route["replies"][number]) =>
    reply instanceof z.ZodType
      ? { description: STATUS_CODES[status] ?? status, content: { ...json(reply, "output"), ...text } }
      : { description: reply.description, content: reply.type ? { [reply.type]: TEXT } : undefined };
  return {
    operationId: route.id,
    summary: route.summary,
    description: route.description,
    tags: [section.name],
    security: credentials.map((name) => (name === "anyone" ? {} : { [name]: [] })),
    requestBody: bodyOf(route),
    responses: {
      ...Object.fromEntries(
        Object.entries(route.replies).map(([status, reply]) => [status, responseOf(status, reply)]),
      ),
      ...(route.tagged && { 304: { description: "The reply is the one that `If-None-Match` names." } }),
      "4XX": { description: "Refused. The error says why, and what to do next.", content: json(errorReply, "output") },
      "5XX": { description: "The server could not answer. Try again.", content: json(errorReply, "output") },
    },
    ...(route.exampleSends && { "x-example-sends": route.exampleSends }),
    ...(route.sameAs && { "x-same-as": route.sameAs }),
  };
}

/** hono-openapi reads an app's middleware, so it gets a separate app and real calls never run that middleware. */
export async function buildDocument(sections: Section[]): Promise<OpenAPIDocument> {
  for (const [id, schema] of Object.entries(NAMED_SCHEMAS)) z.globalRegistry.add(schema, { ...schema.meta(), id });
  const app = new Hono();
  for (const section of sections) {
    for (const route of section.routes)
      app.on(route.method, [route.path], describeRoute(operationOf(section, route)), ...parametersOf(route));
  }
  const documentation = {
    info: {
      title: "Parlour",
      version: VERSION,
      description: `${DESCRIPTION} ${IGNORED}`,
      license: { name: "MIT", identifier: "MIT" },
    },
    tags: sections.map(({ name, description }) => ({ name, description })),
    components: { securitySchemes: SECURITY_SCHEMES },
    "x-refusals": Object.entries(REASONS).map(([reason, [status, hint]]) => ({ reason, status, hint })),
  };
  return generateSpecs(app, { documentation, excludeStaticFile: false, defaultValidationErrorResponse: false });
}
