import type { Span } from "./blocks.types";

/** A paragraph's text, with the span that each of its characters came from. */
export interface Letters {
  text: string;
  spans: Span[];
}

const PLAIN = "0123456789+-−=()n";
const SCRIPTS = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ" };
/** These mean the same on the line as above it, as in `1st`, `2ème` and a trade mark's sign. */
const SAME_WHEN_RAISED = /^(?:st|nd|rd|th|er|re|[eè]me|nde|e|TM|SM|[®™©℠°ºª*†‡.,\s]+)$/i;
const BLANK = "________";

/** Writes raised or lowered text so that 10² cannot read as 102. */
export function inScript(text: string, script: "super" | "sub"): string {
  const words = text.trim();
  if (!words || (script === "super" && SAME_WHEN_RAISED.test(words))) return text;
  const shapes = Array.from(words, (character) => SCRIPTS[script][PLAIN.indexOf(character)]);
  const written = shapes.includes(undefined) ? `${script === "super" ? "^" : "_"}(${words})` : shapes.join("");
  return text.replace(words, () => written);
}

export function plainLetters(text: string): Letters {
  return { text, spans: new Array<Span>(text.length).fill({ text }) };
}

export function joinLetters(all: Letters[], separator = ""): Letters {
  const pieces = all.flatMap((each, index) => (index > 0 && separator ? [plainLetters(separator), each] : [each]));
  const spans: Span[] = [];
  for (const piece of pieces) for (const span of piece.spans) spans.push(span);
  return { text: pieces.map(({ text }) => text).join(""), spans };
}

const slice = ({ text, spans }: Letters, start: number, end?: number): Letters => ({
  text: text.slice(start, end),
  spans: spans.slice(start, end),
});

/** The new characters take the span of the first that they replace. The pattern must be global. */
function replace(letters: Letters, pattern: RegExp, replacement: (found: string, at: number) => string): Letters {
  const pieces: Letters[] = [];
  let from = 0;
  for (const { 0: found, index } of letters.text.matchAll(pattern)) {
    const text = replacement(found, index);
    const spans = new Array<Span>(text.length).fill(letters.spans[index] ?? { text });
    pieces.push(slice(letters, from, index), { text, spans });
    from = index + found.length;
  }
  return pieces.length > 0 ? joinLetters([...pieces, slice(letters, from)]) : letters;
}

/** Word cuts a text into runs at will, so neighbours in one script are written together. */
function withScripts(spans: Span[]): Letters {
  const groups: [Span, ...Span[]][] = [];
  for (const span of spans) {
    const group = groups.at(-1);
    if (span.script && group?.[0].script === span.script) group.push(span);
    else groups.push([span]);
  }
  return joinLetters(
    groups.map((group) => {
      const [first] = group;
      const text = first.script ? inScript(group.map((span) => span.text).join(""), first.script) : first.text;
      return { text, spans: new Array<Span>(text.length).fill(first) };
    }),
  );
}

/** Word draws none of these, but a document's page would flag each one. */
const UNDRAWN = /[\u00AD\u200B\u2060\uFEFF]+/g;
/** Word puts a direction mark before a cross-reference, also in a text that runs only from left to right. */
const DIRECTION_MARKS = /[\u200E\u200F]+/g;
const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}]/u;
const TYPED_LABEL = /^\S{1,12}$/;

/** The characters that a reader sees. No line is empty, or has space at either end. */
export function lettersOf(spans: Span[]): Letters {
  let letters = replace(withScripts(spans), UNDRAWN, () => "");
  if (!RIGHT_TO_LEFT.test(letters.text)) letters = replace(letters, DIRECTION_MARKS, () => "");
  const drawn = letters.spans;
  letters = replace(letters, /[ \u00A0\u2002]{3,}\t*|\t+/g, (space, at) =>
    drawn[at]?.isUnderlined && drawn[at + space.length - 1]?.isUnderlined ? BLANK : space,
  );
  const { text } = letters;
  return replace(letters, /\s{2,}|[^\S ]|^ | $/g, (space, at) => {
    if (at === 0 || at + space.length === text.length) return "";
    if (/[\n\r\v\f\u2028\u2029]/.test(space)) return "\n";
    if (!space.includes("\t")) return space;
    return at <= 12 && TYPED_LABEL.test(text.slice(0, at)) ? " " : "\t";
  });
}
