import type { StateBlock } from "markdown-it";

/** Where a paragraph or a list's item stands, which Markdown itself forgets. */
export interface Position {
  /** How many columns it is indented within its list item or quotation. A tab reaches the next multiple of four. */
  indent: number;
  /** No blank line parts it from the paragraph above. */
  isJoined?: boolean;
}

export const indentOf = (state: StateBlock, line: number): number => (state.sCount[line] ?? 0) - state.blkIndent;

const textOfLine = (state: StateBlock, line: number): string =>
  state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);

function pushParagraph(state: StateBlock, start: number, end: number): void {
  const isJoined = state.tokens.at(-1)?.type === "paragraph_close" && !state.isEmpty(start - 1);
  const map: [number, number] = [start, end];
  const meta = { indent: indentOf(state, start), isJoined } satisfies Position;
  Object.assign(state.push("paragraph_open", "p", 1), { map, meta });
  const content = state.getLines(start, end, state.blkIndent, false).replace(/^[ \t]+/, "");
  Object.assign(state.push("inline", "", 0), { map, content, children: [] });
  state.push("paragraph_close", "p", -1);
}

/**
 * Takes the place of Markdown's paragraph, which drops the indentation that tells a clause from its exception. Each run
 * of equally indented lines becomes a paragraph, and a line that stands left of a list's item is no part of that item.
 */
export function indentedParagraphs(state: StateBlock, startLine: number, endLine: number): boolean {
  const interrupters = state.md.block.ruler.getRules("paragraph");
  const goesOnAt = (line: number): boolean =>
    line < endLine &&
    !state.isEmpty(line) &&
    indentOf(state, line) >= 0 &&
    !interrupters.some((rule) => rule(state, line, endLine, true));

  const { parentType } = state;
  state.parentType = "paragraph";
  let [start, line] = [startLine, startLine + 1];
  for (; goesOnAt(line); line++) {
    if (indentOf(state, line) === indentOf(state, start)) continue;
    pushParagraph(state, start, line);
    start = line;
  }
  pushParagraph(state, start, line);
  state.parentType = parentType;
  state.line = line;
  return true;
}

/** A line to sign on, or stars that stand for something left out. */
const DRAWN_LINE = /^(?:[-_*][-_*\s]{2,}|~{4}[~\s]*)$/;
/** As in `# of seats` and `# 12`. */
const NUMBER_SIGN = /^#\s+(?:of\s|\d+\s*$)/;

/** In a document, these lines are text. Only three dashes under a blank line are a rule. */
export function plainLine(state: StateBlock, startLine: number, endLine: number): boolean {
  const text = textOfLine(state, startLine);
  const isRule = text.trim() === "---" && (startLine === 0 || state.isEmpty(startLine - 1));
  const isText = !isRule && (DRAWN_LINE.test(text) || NUMBER_SIGN.test(text));
  return isText && indentedParagraphs(state, startLine, endLine);
}
