// Pages import this too, to show where a line matches.

import { findFolded, withoutAccents, withoutMarks } from "../../platform/typography";
import type { Line } from "./line";

/** A search term is a phrase in double quotes, or else one word. */
const TERMS = /"([^"]+)"|\S+/g;

/** Removes case, accents, typography and line breaks. The database could do that too, but not the same in every locale. */
function searchable(text: string): string {
  return withoutAccents(text).normalize("NFC").toLowerCase().toUpperCase();
}

/** Splits a query into the terms that a matching text must all contain. */
export function termsIn(query: string): string[] {
  return Array.from(searchable(query).matchAll(TERMS), ([word, phrase]) => phrase?.trim() ?? word);
}

/** Returns the texts by which a line is found: its words, its corrections and the names of its files. */
export function textsOf({
  content,
  corrections = [],
  files = [],
}: Pick<Line, "content" | "corrections" | "files">): string[] {
  return [content, ...corrections.map(({ text }) => text), ...files.map(({ name }) => name)];
}

/** Whether each term occurs in one of the texts, as written or with Markdown's marks left out. */
export function holdsTerms(texts: string[], terms: string[]): boolean {
  const readings = texts.flatMap((text) => [...new Set([text, withoutMarks(text)])]).map(searchable);
  return terms.every((term) => readings.some((reading) => reading.includes(term)));
}

/** Finds a term's first place in a text. Marks are replaced by invisible characters, so that positions do not shift. */
export function placeOfTerm(text: string, term: string): [start: number, end: number] | undefined {
  const fold = (part: string): string => searchable(part).normalize("NFD");
  const unmarked = withoutMarks(text, (marks) => "\u200B".repeat(marks.length));
  return findFolded(text, term, fold) ?? findFolded(unmarked, term, fold);
}
