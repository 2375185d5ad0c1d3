// Pages import this too, to show where a line matches.

import { findFolded, withoutAccents, withoutMarks } from "../../platform/typography";
import type { Line } from "./line";

/** Words in double quotes, or else one word. */
const TERMS = /"([^"]+)"|\S+/g;

/** Without case, accents, typography or line breaks. The database's way of doing that depends on its locale. */
function searchable(text: string): string {
  return withoutAccents(text).normalize("NFC").toLowerCase().toUpperCase();
}

/** What a text must hold, each anywhere, to match the query. */
export function termsIn(query: string): string[] {
  return Array.from(searchable(query).matchAll(TERMS), ([word, phrase]) => phrase?.trim() ?? word);
}

/** All that a line is found by: its words, then its corrections and the names of its files. */
export function textsOf({
  content,
  corrections = [],
  files = [],
}: Pick<Line, "content" | "corrections" | "files">): string[] {
  return [content, ...corrections.map(({ text }) => text), ...files.map(({ name }) => name)];
}

/** Whether each term stands in one of the texts, as it was written or as it reads without Markdown's marks. */
export function holdsTerms(texts: string[], terms: string[]): boolean {
  const readings = texts.flatMap((text) => [...new Set([text, withoutMarks(text)])]).map(searchable);
  return terms.every((term) => readings.some((reading) => reading.includes(term)));
}

/** Where a term first stands in a text. Marks become invisible characters here, so that every place stays the same. */
export function placeOfTerm(text: string, term: string): [start: number, end: number] | undefined {
  const fold = (part: string): string => searchable(part).normalize("NFD");
  const unmarked = withoutMarks(text, (marks) => "\u200B".repeat(marks.length));
  return findFolded(text, term, fold) ?? findFolded(unmarked, term, fold);
}
