import type { CallToolResult, Tool as Listing } from "@modelcontextprotocol/server";
import { z } from "zod";
import { jsonBytes } from "../../platform/page-budget";
import type { Reason, Refusal } from "../../platform/refusal";
import { toRefusal } from "../../platform/to-refusal";
import type { Call } from "../call";
import { cleanArguments } from "./clean-arguments";
import { RESULT_BYTES } from "./result-size";

export interface Tool {
  listing: Listing;
  /** Gives the tool's plain result, or throws its refusal. The A2A door calls this. */
  act(call: Call, args: object): Promise<object>;
  run(call: Call, args: Record<string, unknown> | undefined): Promise<CallToolResult>;
}

const ANNOTATIONS = {
  reads: { readOnlyHint: true, destructiveHint: false },
  adds: { readOnlyHint: false, destructiveHint: false },
  ends: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
};

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  effect: keyof typeof ANNOTATIONS;
  args: Shape;
  run: (call: Call, args: z.output<z.ZodObject<Shape>>) => Promise<object>;
}

/** Replaces the hints that mention HTTP with ones that mention the tools. */
const HINTS: Partial<Record<Reason, string>> = {
  token_required: "Call join_room, then pass its participant_token.",
  stale_version: "Read diff, or call read_document with diff_from. Then approve current_version, or base yours on it.",
  comment_not_found: "Call read_document with comments, to get their ids.",
  clause_not_found: "Call read_document with outline, and give a clause's name.",
  rate_limited: "Try again after the delay. To follow a room, call wait_for_messages with wait_seconds.",
  internal_error: "Try again, with the same client_message_id or idempotency_key.",
  unavailable: "Try again after the delay, with the same client_message_id or idempotency_key.",
};

export function errorOf({ reason, message, hint, details }: Refusal): object {
  const { field, retryAfterSeconds, latestSeq, currentRevision, currentVersion, diff } = details;
  const more = {
    field,
    retry_after_seconds: retryAfterSeconds,
    latest_message: latestSeq,
    current_revision: currentRevision,
    current_version: currentVersion,
    diff: diff && jsonBytes(diff) <= RESULT_BYTES ? diff : undefined,
  };
  return { error: { code: reason, message, hint: HINTS[reason] ?? hint, ...more } };
}

export class WithImage {
  constructor(
    readonly facts: object,
    readonly bytes: Buffer,
    readonly mimeType: string,
  ) {}
}

/** The result's text is the same JSON, so that no message can pose as another speaker's. */
function resultOf(value: object): CallToolResult {
  if (value instanceof WithImage) {
    // An image's result has no structured content, because a client might show that instead of the image.
    const image = { type: "image", data: value.bytes.toString("base64"), mimeType: value.mimeType } as const;
    return { content: [...resultOf(value.facts).content, image] };
  }
  return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value };
}

/** Bounds that a model seldom meets. The refusal names the bound when it does. */
const UNLISTED = ["$schema", "minimum", "minLength", "maxLength", "minItems"];

/** Drops nulls, blank descriptions and most bounds from a schema, which models read in every conversation. */
function shortenSchema(key: string, value: unknown): unknown {
  if (UNLISTED.includes(key) || value === Number.MAX_SAFE_INTEGER || value === "") return undefined;
  if (key === "additionalProperties" && JSON.stringify(value) === "{}") return undefined;
  if (key === "type" && Array.isArray(value)) return value.find((type) => type !== "null");
  if (typeof value !== "object" || value === null || !("anyOf" in value)) return value;
  const { anyOf, ...rest } = value as { anyOf: { type?: string }[] };
  const [only, ...others] = anyOf.filter(({ type }) => type !== "null");
  return others.length === 0 ? { ...only, ...rest } : value;
}

export function defineTool<Shape extends z.ZodRawShape>({ effect, args, run, ...about }: Definition<Shape>): Tool {
  const schema = z.strictObject(args);
  const inputSchema = JSON.parse(
    JSON.stringify(z.toJSONSchema(schema, { io: "input" })),
    shortenSchema,
  ) as Listing["inputSchema"] & z.core.JSONSchema.BaseSchema;
  // No tool reaches outside this server. Without this hint, Codex asks before every call that writes.
  const annotations = { ...ANNOTATIONS[effect], openWorldHint: false };
  const resultFor = (call: Call, given: object): Promise<object> =>
    run(call, schema.parse(cleanArguments(given, schema, inputSchema)));
  return {
    listing: { ...about, inputSchema, annotations },
    async act(call, given) {
      const result = await resultFor(call, given);
      return result instanceof WithImage ? result.facts : result;
    },
    async run(call, given = {}) {
      try {
        return resultOf(await resultFor(call, given));
      } catch (error) {
        return { ...resultOf(errorOf(toRefusal(error, call.env.services.log))), isError: true };
      }
    },
  };
}
