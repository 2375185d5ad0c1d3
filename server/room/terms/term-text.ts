import { quoted } from "../../platform/names";
import { asTyped } from "../../platform/typography";
import { spell } from "./figures";
import { decimal, invalidField, listKeys, valueFor, type Term, type Values } from "./terms";

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

/** An editor may curl the apostrophe of `{{Tenant's deposit}}`, and it still names that term. */
function termNamed(terms: readonly Term[], name: string): Term | undefined {
  const wanted = name.trim();
  return terms.find(({ key }) => key === wanted) ?? terms.find(({ key }) => asTyped(key) === asTyped(wanted));
}

export function bareValue(term: Term, values: Values): string {
  const value = valueFor(term, values);
  if (typeof value !== "number") return value;
  return "spelling" in term && term.spelling ? spell(value, term.spelling) : decimal(value);
}

function withUnit(term: Term, words: string): string {
  return "unit" in term && term.unit ? `${words} ${term.unit}` : words;
}

/** A term's value for people to read, such as "1200 EUR". */
export function showValue(term: Term, values: Values): string {
  return withUnit(term, bareValue(term, values));
}

/** A Markdown list of the terms, with a placeholder for each value. */
function listTemplate(terms: readonly Term[]): string {
  return terms.map((term) => `- ${term.key}: ${withUnit(term, `{{${term.key}}}`)}`).join("\n");
}

/** What a reader does not see between two characters: invisible characters, and Markdown's marks. */
const UNSEEN = /[\p{Default_Ignorable_Code_Point}*_~`\\[]|\](?:\([^)]*\))?/gu;
/** A figure goes on over a decimal or thousands separator, and over a space before a group of three digits. */
const FIGURE_GOES_ON = /^(?:[.,'’٫٬·，．]?\p{N}|\s\p{N}{3}(?!\p{N}))/u;
const FIGURE_BEGUN = /(?:\p{N}[.,'’٫٬·，．]?|(?:^|\s)[.,])$/u;
const GROUP_BEGUN = /(?<!\p{N})\p{N}{1,3}\s$/u;

/** Whether a value reads as a part of a longer figure, such as 1200 in 12000 or in 1200,000. */
function runsIntoDigits(before: string, value: string, after: string): boolean {
  if (/\p{N}$/u.test(value) && FIGURE_GOES_ON.test(after)) return true;
  return (
    /^\p{N}/u.test(value) &&
    (FIGURE_BEGUN.test(before) || (GROUP_BEGUN.test(before) && /^\p{N}{3}(?!\p{N})/u.test(value)))
  );
}

/** This many characters on each side of a value are enough to tell whether it runs into another figure. */
const NEIGHBOURS = 8;

/** `pieces` alternates the template's words and the values. The text must read as the figure that is certified. */
function refuseRunIns(pieces: string[], keys: string[]): void {
  const seen = pieces.map((piece) => piece.replace(UNSEEN, ""));
  const text = seen.join("");
  let start = 0;
  for (const [index, piece] of seen.entries()) {
    const end = start + piece.length;
    const [before, after] = [text.slice(Math.max(0, start - NEIGHBOURS), start), text.slice(end, end + NEIGHBOURS)];
    if (index % 2 === 1 && runsIntoDigits(before, piece, after)) {
      const placeholder = quoted(`{{${keys[(index - 1) / 2]}}}`);
      throw invalidField(
        "text",
        `has ${placeholder} next to other digits, so that its value would read as another figure`,
      );
    }
    start = end;
  }
}

/** Lists the terms that a template leaves out after it: whoever approves the words has approved every value. */
export function withEveryTerm(terms: readonly Term[], template: string): string {
  const mentioned = new Set([...template.matchAll(PLACEHOLDER)].map(([, name = ""]) => termNamed(terms, name)));
  const unmentioned = terms.filter((term) => !mentioned.has(term));
  if (unmentioned.length === 0) return template;
  return `${template}${template.endsWith("\n") ? "\n" : "\n\n"}${listTemplate(unmentioned)}\n`;
}

/** A template's own words, or one placeholder with its term. */
export interface TemplatePiece {
  written: string;
  shown: string;
  term?: Term;
}

/** Gives the template's words and its placeholders in turn. */
export function templatePieces(terms: readonly Term[], template: string, values: Values): TemplatePiece[] {
  return template.split(PLACEHOLDER).map((piece, index) => {
    if (index % 2 === 0) return { written: piece, shown: piece };
    const term = termNamed(terms, piece);
    if (!term) {
      const placeholder = quoted(`{{${piece.slice(0, 40)}}}`);
      throw invalidField("text", `has ${placeholder}, which is none of the terms ${listKeys(terms)}`);
    }
    return { written: `{{${piece}}}`, shown: bareValue(term, values), term };
  });
}

/** Puts checked values in place of `{{key}}`, in one pass, so that a value is never read as a placeholder. */
export function fillText(terms: readonly Term[], template: string, values: Values): string {
  const pieces = templatePieces(terms, withEveryTerm(terms, template), values);
  const [shown, keys] = [pieces.map((piece) => piece.shown), pieces.flatMap(({ term }) => term?.key ?? [])];
  refuseRunIns(shown, keys);
  return shown.join("");
}

/** Where a part of the filled text begins in its template. Gives null if the part touches a value. */
export function placeInTemplate(
  terms: readonly Term[],
  template: string,
  values: Values,
  [start, end]: [number, number],
): number | null {
  let shift = 0;
  for (const { 0: placeholder, 1: name = "", index } of template.matchAll(PLACEHOLDER)) {
    if (end + shift <= index) break;
    const term = termNamed(terms, name);
    const { length } = term ? bareValue(term, values) : placeholder;
    if (start + shift < index + length) return null;
    shift += placeholder.length - length;
  }
  // Past the template's end stands the list of the terms that it leaves out.
  return end + shift <= template.length ? start + shift : null;
}

/** A document that holds the terms and nothing else, with a placeholder for each value. */
export function plainTemplate(terms: readonly Term[]): string {
  return `The parties agree on these terms.\n\n${listTemplate(terms)}\n`;
}
