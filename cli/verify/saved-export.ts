import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { versionSummary } from "../../server/documents/document.types";
import { termsSchema } from "../../server/room/terms/term.inputs";
import { notVerified } from "./check-certificate";

/** An export from before parties had ids has neither `id` nor `authorId`. */
const exportedParty = versionSummary.shape.parties.element.partial({ id: true });
export type ExportedParty = z.infer<typeof exportedParty>;

const exportedVersion = z.object({
  ...versionSummary.omit({ createdAt: true, unmet: true }).partial({ authorId: true }).shape,
  parties: z.array(exportedParty),
  created_at: z.string(),
  text: z.string(),
  certificate: z.string().nullable(),
});
export type ExportedVersion = z.infer<typeof exportedVersion>;

/** The digest covers fields that are not listed here, so a line keeps them all. */
const exportedLine = z.looseObject({
  role: z.string(),
  author: z.string(),
  event: z.string().optional(),
  data: z.unknown().optional(),
  content: z.string(),
  files: versionSummary.shape.files,
  created_at: z.string(),
});
export type ExportedLine = z.infer<typeof exportedLine>;

/** The parts of an export that a certificate bears on. */
export const savedExport = z.object({
  room: z.object({
    // The digest replaces one id with the other, so allowing any other text here would let words be swapped.
    id: z.uuidv4().lowercase().optional(),
    first_watch_id: z.uuidv4().lowercase().optional(),
    watch_id: z.uuidv4().lowercase().optional(),
    terms: termsSchema.optional(),
    require: z.array(z.string()).optional(),
    agreed_by: z.array(z.string()),
    agreed_version: z.int().nullable(),
    latest_message: z.int(),
  }),
  messages: z.array(exportedLine),
  document: z.object({ versions: z.array(exportedVersion) }),
  complete: z.literal(true),
});
export type SavedExport = z.infer<typeof savedExport>;

export function expectThat(isTrue: boolean, problem: string, hint?: string): asserts isTrue {
  if (!isTrue) throw notVerified(`In the export, ${problem}.`, hint);
}

/** Whether two values are the same as JSON, where neither the order of keys nor an undefined field counts. */
export function isSameJson(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify([one])), JSON.parse(JSON.stringify([other])));
}
