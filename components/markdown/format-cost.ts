// A cost is counted in marks, such as `*` or `|`. Parsing and rendering what one mark stands for takes about 20 µs.

const COST_PER_TEXT = 5;
const COST_PER_LINE = 2;
const CHARACTERS_PER_MARK = 200;
/** The parser gives up on anything that is nested deeper. */
const MOST_DEPTH = 32;

const PLAIN_WORDS = /[\p{L}\p{N}\p{M} ]+/gu;
/** What opens quotations and list items, or indents a line under them. */
const LINE_OPENING = /^[\t >*+\-\d.)]*/;

/** An estimate of the work of formatting a text, which is quick to make because it needs no parsing. */
export function formatCostOf(text: string): number {
  const lines = text.split(/\r\n?|\n/);
  const mostInALine = (count: (line: string) => number): number =>
    lines.reduce((most, line) => Math.max(most, count(line)), 0);
  const depth = Math.min(
    MOST_DEPTH,
    mostInALine((line) => LINE_OPENING.exec(line)?.[0].length ?? 0),
  );
  return (
    COST_PER_TEXT +
    text.replace(PLAIN_WORDS, "").length +
    // The parser fills each row of a table to the width of its header.
    lines.length * (COST_PER_LINE + mostInALine((line) => line.split("|").length - 1)) +
    // The parser reads ahead from each quotation, at worst to the end of the text.
    lines.length ** 2 / 400 +
    // Each level of nesting goes through the words inside it again.
    (text.length * (1 + depth)) / CHARACTERS_PER_MARK
  );
}
