// Pages import this file too.

import { withoutAccents, withoutMarks } from "../platform/typography";

const WORD_CHARACTERS = 48;
const PLACED_WORDS = 8;
/** Scripts that put no spaces between words. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD_CHARACTER = String.raw`[\p{L}\p{N}\p{M}]`;
const RUNS = new RegExp(`((?:(?=[${UNSPACED}])${WORD_CHARACTER})+)|(?:(?![${UNSPACED}])${WORD_CHARACTER})+`, "gu");

/**
 * Splits a text into words, for both the index and queries. PostgreSQL's own parser depends on the database's locale
 * and treats a Chinese sentence as one word. Here, text without spaces becomes overlapping pairs of characters.
 */
export function wordsOf(text: string): string[] {
  const plain = withoutAccents(text).normalize("NFC").toLowerCase();
  const words = [...plain.matchAll(RUNS)].flatMap(([run, unspaced]) => {
    const characters = Array.from(run);
    if (!unspaced) return characters.slice(0, WORD_CHARACTERS).join("");
    return characters.map((character, at) => character + (characters[at + 1] ?? ""));
  });
  return [...new Set(words)];
}

/** Returns the words to index: those as written, and those that Markdown splits, such as `re**new**`. */
export function indexedWordsOf(text: string): string[] {
  const unmarked = withoutMarks(text);
  return wordsOf(unmarked === text ? text : `${text} ${unmarked}`);
}

/** For each of the query's words, a `tsquery` for texts that have a word beginning with it. */
export function prefixesOf(query: string): string[] {
  return wordsOf(query).map((word) => `'${word}':*`);
}

/** Unlike `wordsOf`, this leaves characters decomposed, so that a longer text never gives a shorter result. */
const folded = (text: string): string => withoutAccents(text).toLowerCase().replaceAll("ς", "σ");

function unfoldedIndex(text: string, foldedIndex: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (folded(text.slice(0, middle)).length < foldedIndex) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns the position where each word of the query first starts a word of the text, in ascending order. */
export function placesOf(text: string, query: string): number[] {
  const plain = folded(text);
  return wordsOf(query)
    .slice(0, PLACED_WORDS)
    .map((word) => new RegExp(`(?:(?=[${UNSPACED}])|(?<!(?![${UNSPACED}])${WORD_CHARACTER}))${folded(word)}`, "u"))
    .map((beginning) => plain.search(beginning))
    .filter((index) => index >= 0)
    .map((index) => unfoldedIndex(text, index))
    .sort((a, b) => a - b);
}

const EXCERPT = { before: 60, after: 180, wordLength: WORD_CHARACTERS * 2 };

/** The passages around the words that a query found. */
export function excerptAround(text: string, query: string): string {
  const places = placesOf(text, query);
  const passages: { start: number; end: number }[] = [];
  for (const place of places.length > 0 ? places : [0]) {
    const [start, last] = [Math.max(0, place - EXCERPT.before), passages.at(-1)];
    if (last && start <= last.end) last.end = Math.max(last.end, place + EXCERPT.wordLength);
    else passages.push({ start, end: place + EXCERPT.after });
  }
  const parts = passages.map(({ start, end }) => (start > 0 ? "…" : "") + text.slice(start, end).toWellFormed());
  return parts.join(" ") + ((passages.at(-1)?.end ?? 0) < text.length ? "…" : "");
}
