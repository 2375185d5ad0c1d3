// Pages import this too, so it imports nothing.

const ACCENTS = /[\u0300-\u036f]/g;

/** Replaces typographic quotes, dashes and spaces with a keyboard's, and removes invisible characters. */
export function asTyped(text: string): string {
  return text
    .replace(/[‘’‚‛ʼ′´]/g, "'")
    .replace(/[“”„‟«»″]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/\s+/g, " ");
}

/** Like `asTyped`, but also splits ligatures and syllables and removes accents. */
export function withoutAccents(text: string): string {
  return asTyped(asTyped(text).normalize("NFKD").replace(ACCENTS, ""));
}

/** Markdown's marks around words, the address of a link, and the sign that begins a quoted line. */
const MARKS = /[*~`[]+|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])|\](?:\([^()\s]*\))?|^[ \t]*>+/gmu;

/** Removes Markdown's marks from a text. A mark between digits stays, so that `3*40` does not become 340. */
export function withoutMarks(text: string, replacement: (marks: string) => string = () => ""): string {
  const isDigit = (at: number): boolean => /\d/.test(text[at] ?? "");
  return text.replace(MARKS, (marks, at: number) =>
    isDigit(at - 1) && isDigit(at + marks.length) ? marks : replacement(marks),
  );
}

/** Applies `fold` to each character. `sources` maps each position in the result to its position in `text`. */
export function foldedWithSources(text: string, fold: (text: string) => string): { folded: string; sources: number[] } {
  const known = new Map<string, string>();
  const [parts, sources]: [string[], number[]] = [[], []];
  let at = 0;
  for (const character of text) {
    const part = known.get(character) ?? fold(character);
    known.set(character, part);
    if (part && !(part === " " && parts.at(-1) === " ")) {
      parts.push(part);
      for (let unit = part.length; unit > 0; unit--) sources.push(at);
    }
    at += character.length;
  }
  return { folded: parts.join(""), sources };
}

/** Finds `wanted` in `text` after normalizing both with `fold`. Returns the positions in the original text. */
export function findFolded(
  text: string,
  wanted: string,
  fold: (text: string) => string,
): [start: number, end: number] | undefined {
  const { folded, sources } = foldedWithSources(text, fold);
  const sought = foldedWithSources(wanted, fold).folded;
  const at = sought ? folded.indexOf(sought) : -1;
  const [start, last] = [sources[at], sources[at + sought.length - 1]];
  if (start === undefined || last === undefined) return undefined;
  return [start, sources.find((source) => source > last) ?? text.length];
}
