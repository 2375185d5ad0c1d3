import { readWord } from "../contracts/word-in/read-word";
import { parseMarkdown } from "../platform/markdown/parse-markdown";
import { textOf } from "../platform/markdown/parts";
import { wordFile } from "./word-files";

export const readBody = async (body, parts = {}) => readWord(await wordFile(body, parts));

/** The lines of the Markdown that have something on them. */
export const linesOf = async (body, parts = {}) => (await readBody(body, parts)).markdown.split("\n").filter(Boolean);

const partsIn = (pieces) =>
  pieces.flatMap((each) => (typeof each === "string" ? [] : [each, ...partsIn(each.children)]));

/** What a document's page shows, with a dash for each bullet. Throws if it would show any of the Markdown itself. */
export function shownOnPage(markdown) {
  const pieces = parseMarkdown(markdown, true);
  if (!pieces || partsIn(pieces).some(({ kind }) => kind === "source")) throw new Error(`Not formatted:\n${markdown}`);
  for (const { kind, detail, children } of partsIn(pieces)) {
    if (kind === "ul" && detail !== "written") for (const item of children) item.children.unshift("- ");
  }
  return textOf(pieces);
}
