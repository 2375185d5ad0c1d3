import type { JSONSchema7 } from "ai";
import { z } from "zod";
import { applyEdits } from "../../documents/edits";
import { isRefusal } from "../../platform/refusal";
import { exceedsCodePoints, invalidInput, text } from "../../platform/validation";
import { AGENT_LIMITS as LIMITS } from "../limits";
import { jsonIn } from "./json-in";

const KINDS = ["say", "write_document", "ask_my_side", "done", "give_up", "pass"] as const;

/**
 * What providers are asked to enforce, in the subset that all of them take: objects with every field required and no
 * others allowed, and no unions, lengths or patterns. The rest is checked here.
 */
export const MOVE_SCHEMA: JSONSchema7 = {
  type: "object",
  properties: {
    move: { type: "string", enum: [...KINDS] },
    text: { type: "string", description: "What you say: to your side for ask_my_side and give_up, else in the talks." },
    document: {
      type: "string",
      description: "For write_document without edits, the whole new document. Otherwise empty.",
    },
    edits: {
      type: "array",
      items: {
        type: "object",
        properties: { old: { type: "string" }, new: { type: "string" } },
        required: ["old", "new"],
        additionalProperties: false,
      },
      description: "For write_document, passages of the current document and what replaces each. Otherwise empty.",
    },
    options: {
      type: "array",
      items: { type: "string" },
      description: "For ask_my_side, the answers to choose from. Otherwise empty.",
    },
  },
  required: ["move", "text", "document", "edits", "options"],
  additionalProperties: false,
};

const orEmpty = (max: number): z.ZodType<string> =>
  text(max)
    .nullish()
    .transform((given) => given?.trim() ?? "");

const passage = text(LIMITS.documentCharacters);

// Not every server enforces the schema, and Anthropic's does not enforce an enum's letter case.
const move = z
  .object({
    move: z.string().trim().toLowerCase().pipe(z.enum(KINDS)),
    text: orEmpty(LIMITS.messageCharacters),
    document: orEmpty(LIMITS.documentCharacters),
    edits: z.array(z.object({ old: passage, new: passage })).nullish(),
    options: z.array(orEmpty(LIMITS.optionCharacters)).nullish(),
  })
  .transform(({ move: kind, text, document, edits, options }) => ({
    kind,
    text: kind === "pass" ? "" : text,
    document: kind === "write_document" ? document : "",
    edits: kind === "write_document" ? (edits ?? []).filter((edit) => edit.old || edit.new) : [],
    options: kind === "ask_my_side" ? [...new Set(options)].filter(Boolean).slice(0, LIMITS.options) : [],
  }))
  .refine(({ kind, text }) => text || (kind !== "say" && kind !== "ask_my_side"), {
    path: ["text"],
    error: "must not be empty for this move",
  })
  .refine(({ kind, document, edits }) => kind !== "write_document" || (edits.length > 0 ? !document : document), {
    path: ["document"],
    error: "must hold the whole document, or be empty beside `edits`",
  });

/** `document` is the whole new text, also where the model sent edits. */
export type Move = Omit<z.infer<typeof move>, "edits">;
type Parsed = { move: Move } | { problem: string };

function withEditsApplied({ edits, ...rest }: z.infer<typeof move>, current: string | undefined): Parsed {
  if (edits.length === 0) return { move: rest };
  if (current === undefined) return { problem: "There is no document to edit yet. Write it whole." };
  try {
    const document = applyEdits(current, edits);
    if (document.trim() && !exceedsCodePoints(document, LIMITS.documentCharacters))
      return { move: { ...rest, document } };
    return { problem: `The edits must leave a document of 1 to ${LIMITS.documentCharacters} characters.` };
  } catch (error) {
    if (isRefusal(error)) return { problem: error.message };
    throw error;
  }
}

/** The problem is worded for the model. Edits are made to `document`, the text that it was shown. */
export function parseMove(answer: string, document?: string): Parsed {
  const json = jsonIn(answer);
  if (json === undefined) return { problem: "It was not one complete JSON object. If it was cut off, write less." };
  const { data, error } = move.safeParse(json);
  return error ? { problem: invalidInput(error).message } : withEditsApplied(data, document);
}
