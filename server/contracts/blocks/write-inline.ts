import { parseMarkdown } from "../../platform/markdown/parse-markdown";
import type { Piece } from "../../platform/markdown/parts";
import { InlineWriter } from "./inline-writer";
import type { Letters } from "./letters";
import { BOLD, ITALIC, type Way } from "./marks";
import type { Written } from "./written";

const WAYS: Way[] = [
  { stress: BOLD | ITALIC },
  { stress: BOLD | ITALIC, isByWord: true },
  { stress: BOLD | ITALIC, isByWord: true, quotesMarks: true },
  { stress: BOLD, isByWord: true, quotesMarks: true },
  { stress: 0, isByWord: true, quotesMarks: true },
];
const PLAINEST: Way = { stress: 0, quotesMarks: true, spellsOut: true };
const MAY_FORMAT = /[*`<]|~~|\]\(/;

/** What a reader sees, without the addresses that the page adds to links. */
function seenIn(pieces: Piece[], onlyStruck: boolean): string {
  const texts = pieces.map((piece) => {
    if (typeof piece === "string") return onlyStruck ? "" : piece;
    if (piece.kind === "address" || piece.kind === "aside" || piece.kind === "source") return "";
    return seenIn(piece.children, onlyStruck && piece.kind !== "s");
  });
  return texts.join("");
}

/** Asks the page's own parser. Each line gets a first word, so that only the marks within it count. */
function showsAsMeant({ text, shown, struck }: InlineWriter, inCell: boolean): boolean {
  if (!MAY_FORMAT.test(text)) return true;
  const lead = (lines: string): string => `x ${inCell ? lines : lines.replaceAll("\n", "\nx ")}`;
  const pieces = parseMarkdown(inCell ? `| x |\n|-|\n| ${text} |` : lead(text), true) ?? [];
  const isSame = (one: string, other: string): boolean =>
    one === other || one.replace(/\s+/g, "") === other.replace(/\s+/g, "");
  return isSame(seenIn(pieces, false), lead(shown)) && isSame(seenIn(pieces, true), struck);
}

/** Writes a paragraph or cell with as much of its formatting as the page can show without losing or adding a mark. */
export function writeInline(letters: Letters, { inCell = false, withoutBold = false } = {}): Written {
  for (const way of WAYS) {
    const writer = new InlineWriter(letters, withoutBold ? { ...way, stress: way.stress & ~BOLD } : way, inCell);
    if (showsAsMeant(writer, inCell)) return writer;
  }
  return new InlineWriter(letters, PLAINEST, inCell);
}
