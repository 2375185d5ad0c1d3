import { z } from "zod";
import { writtenVersion } from "../../documents/document.types";
import { valuesSchema } from "../../room/terms/term.inputs";
import type { WordDocument } from "../word-in/word.types";

export type ReadText = Pick<WordDocument, "markdown" | "warnings">;
export type ReadContract = ReadText | WordDocument;

const warnings = z.array(z.string()).describe("What the file holds that the text does not, and what to check.");

export const convertedFile = z.strictObject({
  text: z.string().describe("In Markdown."),
  warnings,
  comments: z.int().optional().describe("How many comments the file has. They are not in the text."),
});
export type ConvertedFile = z.infer<typeof convertedFile>;

const unchanged = z.literal(true).optional().describe("The file has the current version's words.");
const comments = z.int().optional().describe("How many new comments and replies the file brings.");

export const filePreview = convertedFile.extend({
  values: valuesSchema.optional().describe("In a room with terms: the offer, which `text` has as `{{key}}`."),
  unchanged,
  comments,
});
export type FilePreview = z.infer<typeof filePreview>;

export const importedVersion = writtenVersion.extend({
  warnings: warnings.optional(),
  originalId: z.uuid().optional().describe("The file that the version came from, which the room keeps."),
  unchanged,
  comments,
});
export type ImportedVersion = z.infer<typeof importedVersion>;
