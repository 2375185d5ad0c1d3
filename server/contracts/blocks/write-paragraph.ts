import { BULLET, wordsOf, type Paragraph, type Span } from "./blocks.types";
import { joinLetters, lettersOf, plainLetters, type Letters } from "./letters";
import { writeInline } from "./write-inline";
import { joinWritten, type Written } from "./written";

const MOST_INDENT = 24;
const COLUMNS_PER_TAB = 4;
const TITLE_POINTS = 16;
const LIST_MARKERS = /^(?:(?:[-+*]|\d{1,9}[.)])[ \t]+)*/;
/** A line that begins like this would become a heading, a quotation, code, a rule, a link's definition or a table. */
const OPENS_BLOCK = /^(?:#{1,6}(?:\s|$)|>|`{3,}[^`]*$|~~~|\[.*\]:\s*(?:<|https?:|mailto:|$)|[-:|*_][-:|*_\s]+$)/i;
const NO_BREAK_SPACE = "\u00A0";
const HAS_NUMBER = /^(?:\(?\d|\(?\p{L}{1,4}\))/u;
const ENDS_CLAUSE = /(?:[.;,。；]|[;,] (?:and|or))["”)]?$/;

const seenSpans = (spans: Span[]): Span[] => spans.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));

export function isAllBold(spans: Span[]): boolean {
  const seen = seenSpans(spans);
  return seen.length > 0 && seen.every(({ isBold }) => isBold);
}

/** Lawyers number whole clauses with heading styles, and set titles with a large font alone. So the looks count too. */
function headingLevelOf({ spans, label, headingLevel }: Paragraph): number | undefined {
  const [words, seen] = [wordsOf(spans).trim(), seenSpans(spans)];
  if (words.length > 200 || label === BULLET || (seen.length === 0 && !label)) return undefined;
  const isLarge = seen.length > 0 && seen.every(({ size = 0 }) => size >= TITLE_POINTS);
  if (!headingLevel) return isLarge && words.length <= 100 && !ENDS_CLAUSE.test(words) ? 1 : undefined;
  if (isLarge) return headingLevel;
  // A limit of liability is often bold from end to end.
  if (words.length > 80 && ENDS_CLAUSE.test(words)) return undefined;
  if (isAllBold(spans) || (!label && !HAS_NUMBER.test(words))) return headingLevel;
  const isShortTitle = headingLevel === 1 && words.length <= 50;
  const isClause = words.length > 80 || /^\p{Ll}|:$/u.test(words) || ENDS_CLAUSE.test(words);
  return isShortTitle || !isClause ? headingLevel : undefined;
}

/** A bullet with no words says nothing, but a number with none still shows that a clause was left empty. */
export function labelledLetters({ spans, label }: Paragraph): Letters {
  const letters = lettersOf(spans);
  if (!label || (label === BULLET && !letters.text)) return letters;
  return letters.text ? joinLetters([plainLetters(label), letters], " ") : plainLetters(label);
}

export function indentOf({ spans, label, indent = 0 }: Paragraph): number {
  const tabs = label || spans[0]?.isUnderlined ? 0 : (/^\t*/.exec(wordsOf(spans))?.[0].length ?? 0);
  const columns = Math.round(indent) + tabs * COLUMNS_PER_TAB;
  // A single column only fine-tunes a margin.
  return columns > 1 ? Math.min(MOST_INDENT, columns) : 0;
}

/** Puts a margin before each line, and a no-break space before words that Markdown would take for a block's marks. */
function withMargins({ text, places }: Written, margin: string): Written {
  const hanging = " ".repeat(LIST_MARKERS.exec(text)?.[0].length ?? 0);
  const insertions: [at: number, text: string][] = [];
  let [from, written] = [0, ""];
  for (const line of text.split("\n")) {
    const markers = /^[-*\s]+$/.test(line) ? "" : (LIST_MARKERS.exec(line)?.[0] ?? "");
    const words = line.slice(markers.length);
    const guard = OPENS_BLOCK.test(words) && !/^_+$/.test(words) ? NO_BREAK_SPACE : "";
    const lead = from === 0 || markers ? margin : margin + hanging;
    insertions.push([from, lead], [from + markers.length, guard]);
    written += `${from === 0 ? "" : "\n"}${lead}${markers}${guard}${words}`;
    from += line.length + 1;
  }
  let [next, shift] = [0, 0];
  const moved = (at: number): number => {
    for (let each = insertions[next]; each && each[0] <= at; each = insertions[++next]) shift += each[1].length;
    return at + shift;
  };
  return {
    text: written,
    places: places.map(({ id, start, end }) => ({ id, start: moved(start), end: moved(end - 1) + 1 })),
  };
}

function writeHeading({ text, spans }: Letters, level: number, withoutBold: boolean): Written {
  const words = writeInline({ text: text.replace(/[\n\t]/g, " "), spans }, { withoutBold });
  // The parser reads `# 12` as a count, and drops a row of number signs from a heading's end.
  const rank = level === 1 && /^(?:of\s|\d+$)/.test(text) ? 2 : Math.min(level, 6);
  const after = /\s##+$/.test(text) ? NO_BREAK_SPACE : "";
  return joinWritten([`${"#".repeat(rank)} `, words, after]);
}

/** The text is empty if the paragraph has nothing to show. */
export function writeParagraph(paragraph: Paragraph): Written {
  const letters = labelledLetters(paragraph);
  if (!letters.text) return joinWritten([]);
  const level = headingLevelOf(paragraph);
  if (level) return writeHeading(letters, level, isAllBold(paragraph.spans));
  if (paragraph.label === BULLET) letters.text = `-${letters.text.slice(1)}`;
  return withMargins(writeInline(letters), paragraph.role === "quote" ? "> " : " ".repeat(indentOf(paragraph)));
}
