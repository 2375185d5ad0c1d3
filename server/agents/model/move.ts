import type { JSONSchema7 } from "ai";
import { z } from "zod";
import { applyEdits } from "../../documents/edits";
import { DOCUMENT_LIMITS } from "../../documents/limits";
import { isRefusal } from "../../platform/refusal";
import { exceedsCodePoints, invalidInput, text } from "../../platform/validation";
import { fillText, plainTemplate } from "../../room/terms/term-text";
import { checkValues, invalidField, type Term, type Values } from "../../room/terms/terms";
import { commentMoves, COMMENTS_SCHEMA, type CommentMove } from "../comments/comment-move";
import { AGENT_LIMITS as LIMITS } from "../limits";
import { jsonIn } from "./json-in";

const KINDS = ["say", "write_document", "comment", "ask_my_side", "done", "give_up", "pass"] as const;
/** These moves are not for the other parties to see, so they carry no comments. */
const SILENT_KINDS: readonly string[] = ["ask_my_side", "give_up", "pass"];

/**
 * The schema that providers are asked to enforce. It uses only what all of them support: objects with every field
 * required and no others allowed, and no unions, lengths or patterns. `parseMove` checks the rest.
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
    values: {
      type: "array",
      items: {
        type: "object",
        properties: { key: { type: "string" }, value: { type: "string" } },
        required: ["key", "value"],
        additionalProperties: false,
      },
      description: "For write_document in a room with terms, your offer: one value for each term. Otherwise empty.",
    },
    options: {
      type: "array",
      items: { type: "string" },
      description: "For ask_my_side, the answers to choose from. Otherwise empty.",
    },
    comments: COMMENTS_SCHEMA,
  },
  required: ["move", "text", "document", "edits", "values", "options", "comments"],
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
    values: z.array(z.object({ key: z.string(), value: z.union([z.string(), z.number()]) })).nullish(),
    options: z.array(orEmpty(LIMITS.optionCharacters)).nullish(),
    comments: commentMoves.nullish(),
  })
  .transform(({ move: kind, text, document, edits, values, options, comments }) => ({
    kind,
    text: kind === "pass" ? "" : text,
    document: kind === "write_document" ? document : "",
    edits: kind === "write_document" ? (edits ?? []).filter((edit) => edit.old || edit.new) : [],
    offer: kind === "write_document" ? (values ?? []) : [],
    options: kind === "ask_my_side" ? [...new Set(options)].filter(Boolean).slice(0, LIMITS.options) : [],
    comments: comments?.length && !SILENT_KINDS.includes(kind) ? comments : undefined,
  }))
  .refine(({ kind, comments }) => kind !== "comment" || comments, {
    path: ["comments"],
    error: "must not be empty for this move",
  })
  .refine(({ kind, text }) => text || (kind !== "say" && kind !== "ask_my_side"), {
    path: ["text"],
    error: "must not be empty for this move",
  })
  .refine(
    ({ kind, document, edits, offer }) =>
      kind !== "write_document" || (edits.length > 0 ? !document : document || offer.length > 0),
    {
      path: ["document"],
      error: "must hold the whole document, or be empty beside `edits`",
    },
  );

type ParsedAnswer = z.infer<typeof move>;

/** `document` is the whole new text, even if the model sent edits. If `values` is set, it is an unfilled template. */
export type Move = Omit<ParsedAnswer, "edits" | "offer" | "comments"> & { values?: Values; comments?: CommentMove[] };

function documentOf({ document, edits }: ParsedAnswer, current: string | undefined): string {
  if (edits.length === 0) return document;
  if (current === undefined) throw invalidField("edits", "has no document to apply to yet. Write it whole");
  const edited = applyEdits(current, edits);
  if (edited.trim() && !exceedsCodePoints(edited, DOCUMENT_LIMITS.characters)) return edited;
  throw invalidField("edits", `must leave a document of 1 to ${DOCUMENT_LIMITS.characters} characters`);
}

function resolved(answered: ParsedAnswer, current: string | undefined, terms: readonly Term[]): Move {
  const { edits, offer, ...rest } = answered;
  const document = documentOf(answered, current);
  if (rest.kind !== "write_document") return rest;
  if (terms.length === 0 && document) return { ...rest, document };
  if (terms.length === 0) throw invalidField("document", "must hold the whole document");
  // The schema makes the model send every value as text, so numbers are converted back.
  const isNumber = (key: string): boolean => terms.some((term) => term.key === key && "min" in term);
  const values = checkValues(
    terms,
    Object.fromEntries(offer.map(({ key, value }) => [key, isNumber(key) && value !== "" ? Number(value) : value])),
  );
  const template = document || (current ?? plainTemplate(terms));
  // This call is only a check: it throws if a placeholder names no term.
  fillText(terms, template, values);
  return { ...rest, document: template, values };
}

/** Parses a model's answer. Edits apply to `document`, the text that it saw. `problem` is written for the model. */
export function parseMove(
  answer: string,
  document?: string,
  terms: readonly Term[] = [],
): { move: Move } | { problem: string } {
  const json = jsonIn(answer);
  if (json === undefined) return { problem: "It was not one complete JSON object. If it was cut off, write less." };
  const { data, error } = move.safeParse(json);
  if (error) return { problem: invalidInput(error).message };
  try {
    return { move: resolved(data, document, terms) };
  } catch (refusal) {
    if (isRefusal(refusal)) return { problem: refusal.message };
    throw refusal;
  }
}
