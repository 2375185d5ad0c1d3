import { searchable, termsIn } from "@/server/room/search-terms";

const CHARACTERS = { before: 30, after: 200 };

/** A part of the text around the first of the query's terms: what comes before it, the term as written, and the rest. */
export function foundIn(content: string, query: string): [before: string, found: string, after: string] {
  const characters = Array.from(content.normalize("NFC").replace(/\s+/g, " "));
  // A character may be searched as several or as none, so each place in the searched text remembers its source.
  const searched = characters.map(searchable);
  const sources = searched.flatMap((part, at) => Array<number>(part.length).fill(at));
  const [term = ""] = termsIn(query);
  const place = term ? searched.join("").indexOf(term) : -1;
  const start = sources[place] ?? 0;
  const end = place === -1 ? 0 : (sources[place + term.length] ?? characters.length);
  const from = Math.max(0, start - CHARACTERS.before);
  return [
    (from > 0 ? "…" : "") + characters.slice(from, start).join(""),
    characters.slice(start, end).join(""),
    characters.slice(end, end + CHARACTERS.after).join(""),
  ];
}
