import { z } from "zod";
import { documentQuery, documentRef } from "../../documents/document.inputs";

export const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

export const wordQuery = z.object({
  version: documentQuery.shape.version,
  diffFrom: documentQuery.shape.diffFrom.describe("Shows what has changed since that version as tracked changes."),
});
export type WordQuery = z.infer<typeof wordQuery>;

export const wordInput = documentRef.extend(wordQuery.shape);
export type WordInput = z.infer<typeof wordInput>;

/** The bytes are in base64, because a page's calls carry only JSON. */
export interface WordFile {
  name: string;
  base64: string;
}
