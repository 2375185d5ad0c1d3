import { placeOfTerm, termsIn } from "@/server/room/log/search-terms";

const CHARACTERS = { before: 30, after: 200 };

/** A part of the text around the first of the query's terms that it holds: what comes before, the term, and the rest. */
export function foundIn(text: string, query: string): [before: string, found: string, after: string] {
  let place: [number, number] | undefined;
  for (const term of termsIn(query)) place ??= placeOfTerm(text, term);
  const [start, end] = place ?? [0, 0];
  const charactersOf = (part: string): string[] => Array.from(part.replace(/\s+/g, " "));
  const before = charactersOf(text.slice(0, start));
  return [
    (before.length > CHARACTERS.before ? "…" : "") + before.slice(-CHARACTERS.before).join(""),
    text.slice(start, end),
    charactersOf(text.slice(end)).slice(0, CHARACTERS.after).join(""),
  ];
}
