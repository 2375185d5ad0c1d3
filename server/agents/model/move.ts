import type { JSONSchema7 } from "ai";
import { z } from "zod";
import { invalidInput, text } from "../../platform/validation";
import { AGENT_LIMITS as LIMITS } from "../limits";

const KINDS = ["say", "write_document", "ask_my_side", "done", "give_up"] as const;

/**
 * What providers are asked to enforce, in the subset that all of them take: one flat object, every field required, no
 * others allowed, and no unions, lengths or patterns. The rest is checked here.
 */
export const MOVE_SCHEMA: JSONSchema7 = {
  type: "object",
  properties: {
    move: { type: "string", enum: [...KINDS] },
    text: { type: "string", description: "What you say: to your side for ask_my_side and give_up, else in the talks." },
    document: { type: "string", description: "For write_document, the whole new document. Otherwise empty." },
    options: {
      type: "array",
      items: { type: "string" },
      description: "For ask_my_side, the answers to choose from. Otherwise empty.",
    },
  },
  required: ["move", "text", "document", "options"],
  additionalProperties: false,
};

const orEmpty = (max: number): z.ZodType<string> =>
  text(max)
    .nullish()
    .transform((given) => given?.trim() ?? "");

// Not every server enforces the schema, and Anthropic's does not enforce an enum's letter case.
const move = z
  .object({
    move: z.string().trim().toLowerCase().pipe(z.enum(KINDS)),
    text: orEmpty(LIMITS.messageCharacters),
    document: orEmpty(LIMITS.documentCharacters),
    options: z.array(orEmpty(LIMITS.optionCharacters)).nullish(),
  })
  .transform(({ move: kind, text, document, options }) => ({
    kind,
    text,
    document: kind === "write_document" ? document : "",
    options: kind === "ask_my_side" ? [...new Set(options)].filter(Boolean).slice(0, LIMITS.options) : [],
  }))
  .refine(({ kind, text }) => text || (kind !== "say" && kind !== "ask_my_side"), {
    path: ["text"],
    error: "must not be empty for this move",
  })
  .refine(({ kind, document }) => document || kind !== "write_document", {
    path: ["document"],
    error: "must hold the whole document",
  });
export type Move = z.infer<typeof move>;

/** Models wrap their JSON in a code fence or a sentence, and some think aloud first. */
function jsonIn(answer: string): unknown {
  const said = answer.trimStart().startsWith("{") ? answer : answer.slice(answer.indexOf("</think>") + 1);
  try {
    return JSON.parse(said.slice(said.indexOf("{"), said.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}

/** The problem is worded for the model, and quotes nothing of its answer. */
export function parseMove(answer: string): { move: Move } | { problem: string } {
  const json = jsonIn(answer);
  if (json === undefined) return { problem: "It was not one complete JSON object. If it was cut off, write less." };
  const { data, error } = move.safeParse(json);
  return error ? { problem: invalidInput(error).message } : { move: data };
}
