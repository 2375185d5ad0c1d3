import { parseMarkdown } from "@/server/platform/markdown/parse-markdown";
import type { Piece } from "@/server/platform/markdown/parts";

let last: { text: string; pieces: Piece[] | null } | undefined;

/** Parses a document. The last result is kept, because a long text is first shown and then mapped to its source. */
export function parseDocument(text: string): Piece[] | null {
  if (last?.text !== text) last = { text, pieces: parseMarkdown(text, true) };
  return last.pieces;
}
