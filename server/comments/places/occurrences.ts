import { asTyped, foldedWithSources, withoutMarks } from "../../platform/typography";
import type { Place } from "../comment.types";

/** A search stops here, because a text can be made of one repeated word. */
export const MOST_OCCURRENCES = 2000;

const LETTER = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}\p{N}]`;
/** Matches at a position inside a word, or inside a figure such as 1,200. Scripts without spaces have no such place. */
const INSIDE_WORD = new RegExp(String.raw`(?<=${LETTER})${LETTER}|(?<=\d)[.,]\d|(?<=\d[.,])\d`, "uy");

function isInsideWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return INSIDE_WORD.test(text);
}

/** False for "30 days" in "130 days". */
export const isWholeWords = (text: string, { start, end }: Place): boolean =>
  !isInsideWord(text, start) && !isInsideWord(text, end);

export const overlap = (one: Place, other: Place): boolean => one.start < other.end && other.start < one.end;

export function occurrencesOf(text: string, words: string): Place[] {
  const found: Place[] = [];
  for (let at = words ? text.indexOf(words) : -1; at !== -1; at = text.indexOf(words, at + 1)) {
    if (found.push({ start: at, end: at + words.length }) === MOST_OCCURRENCES) break;
  }
  return found;
}

/** A text as someone would type it from the page: with straight quotes, single spaces and no Markdown marks. */
export class TypedText {
  readonly typed: string;
  /** Where each character of `typed` stands in the source. */
  readonly sources: number[];

  constructor(source: string) {
    // The marks become invisible characters, which `asTyped` drops, so that every offset stays the same.
    const unmarked = withoutMarks(source, (marks) => "\u200B".repeat(marks.length));
    ({ folded: this.typed, sources: this.sources } = foldedWithSources(unmarked, asTyped));
  }

  /** Returns the source's passage for a passage of `typed` that is not empty. */
  sourceOf({ start, end }: Place): Place {
    const isPair = /[\uDC00-\uDFFF]/.test(this.typed.charAt(end - 1));
    return { start: this.sources[start] ?? 0, end: (this.sources[end - 1] ?? 0) + (isPair ? 2 : 1) };
  }

  occurrencesOf(words: string): Place[] {
    return occurrencesOf(this.typed, new TypedText(words).typed.trim()).map((place) => this.sourceOf(place));
  }
}
