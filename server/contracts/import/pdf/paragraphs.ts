import { BULLET, type Paragraph } from "../../blocks/blocks.types";
import type { Line } from "./lines";
import type { Passage } from "./reading-order";

// A PDF has lines and no paragraphs, so these are told by the spacing, the lines' lengths and the words.

const BULLETS = /^[•◦▪■●○‣\uE000-\uF8FF]\s*/u;
const LABEL = /^(?:\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+|\(?(?:\d{1,2}|[a-z]{1,2}|[ivx]+)\)|[a-z]\.)(?:\s|$)/i;
const ENDS_CLAUSE = /(?:[.:;!?。：；]|[;,] (?:and|or))["”’)]?$/;
const HAS_NO_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LARGER = 1.15;

interface Placed extends Line {
  /** Undefined for a passage's first line. Otherwise how far it stands below the one before, in sizes of its type. */
  drop?: number;
  /** How much longer it could be, judging by the lines around it. */
  spare: number;
}

function placedIn({ lines }: Passage): Placed[] {
  return lines.map((line, at) => {
    const [above, around] = [lines[at - 1], lines.slice(Math.max(0, at - 2), at + 3)];
    const spare = Math.max(...around.map(({ right }) => right)) - line.right;
    return { ...line, spare, drop: above && (line.baseline - above.baseline) / line.size };
  });
}

function valueAt(share: number, values: number[]): number | undefined {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length * share)];
}

function continues(before: Placed, line: Placed, usualDrop: number): boolean {
  const { text, size, drop } = line;
  if (Math.max(size / before.size, before.size / size) > LARGER || BULLETS.test(text)) return false;
  const hasEnded = ENDS_CLAUSE.test(before.text);
  const goesOn = !hasEnded && /^\p{Ll}/u.test(text) && !LABEL.test(text);
  if (drop === undefined) return goesOn;
  if (drop > usualDrop * 1.2 || (hasEnded && LABEL.test(text))) return false;
  const firstWord = HAS_NO_SPACES.test(text) ? 1 : text.search(/\s|$/);
  // A line that had room for the next word was ended on purpose.
  return goesOn || before.spare < ((firstWord + 4) * (line.right - line.left)) / text.length;
}

/** A hyphen at a line's end is kept, because the PDF does not say whether it belongs to the word. */
function joined(text: string, next: string): string {
  const isUnbroken = /\S-$/.test(text) || (HAS_NO_SPACES.test(text.slice(-1)) && HAS_NO_SPACES.test(next.charAt(0)));
  return text.endsWith("\u00AD") ? text.slice(0, -1) + next : `${text}${isUnbroken ? "" : " "}${next}`;
}

export function paragraphsIn(passages: Passage[]): Paragraph[] {
  const lines = passages.flatMap(placedIn);
  const drops = lines.flatMap(({ drop }) => drop ?? []);
  const sizes = lines.flatMap(({ size, text }) => new Array<number>(Math.ceil(text.length / 20)).fill(size));
  const [usualDrop = 0, usualSize = 0] = [valueAt(0.3, drops), valueAt(0.5, sizes)];
  const gathered: { text: string; size: number }[] = [];
  for (const [at, line] of lines.entries()) {
    const [before, last] = [lines[at - 1], gathered.at(-1)];
    if (before && last && continues(before, line, usualDrop)) last.text = joined(last.text, line.text);
    else gathered.push({ text: line.text, size: line.size });
  }
  return gathered.map(({ text, size }) => ({
    kind: "paragraph",
    spans: [{ text: text.replace(BULLETS, "") }],
    label: BULLETS.test(text) ? BULLET : undefined,
    headingLevel: size > usualSize * LARGER ** 3 ? 1 : size > usualSize * LARGER ? 2 : undefined,
  }));
}
