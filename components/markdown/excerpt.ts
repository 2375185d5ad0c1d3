import { parseMarkdown } from "./parse-markdown";
import { textOf } from "./parts";

const EXCERPT_LENGTH = 400;

/** How a message begins, on one line and without its Markdown marks. */
export function excerptOf(text: string): string {
  const start = text.slice(0, EXCERPT_LENGTH).replace(/\p{Surrogate}$/u, "");
  const pieces = parseMarkdown(start);
  const words = (pieces ? textOf(pieces) : start).replace(/\s+/g, " ").trim();
  return text.length > EXCERPT_LENGTH ? `${words}…` : words;
}
