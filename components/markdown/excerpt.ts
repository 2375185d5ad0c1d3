import { parseMarkdown } from "@/server/platform/markdown/parse-markdown";
import { textOf } from "@/server/platform/markdown/parts";
import { withWordSymbols } from "@/server/platform/markdown/word-symbols";

const EXCERPT_LENGTH = 400;

/** A text on one line and without its Markdown marks. */
export function unmarked(text: string): string {
  const pieces = parseMarkdown(text);
  return withWordSymbols(pieces ? textOf(pieces) : text)
    .replace(/\s+/g, " ")
    .trim();
}

export const beginningOf = (text: string): string => text.slice(0, EXCERPT_LENGTH).replace(/\p{Surrogate}$/u, "");

/** How a message begins, without its Markdown marks. */
export function excerptOf(text: string): string {
  const words = unmarked(beginningOf(text));
  return text.length > EXCERPT_LENGTH ? `${words}…` : words;
}
