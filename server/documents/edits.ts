import { Refusal } from "../platform/refusal";
import { findFolded, withoutAccents } from "../platform/typography";
import type { TextEdit } from "./document.inputs";

const withLf = (text: string): string => text.replaceAll("\r\n", "\n");

const QUOTED_CHARACTERS = 200;
const INVISIBLE = /(?! )[\s\p{Default_Ignorable_Code_Point}\u0300-\u036f]/gu;
const NAMES: Record<string, string> = {
  " ": "a space",
  "\t": "a tab",
  "\n": "a line break",
  "\r": "a line break",
  "\u00A0": "a no-break space",
  "\u202F": "a narrow no-break space",
};

const hexOf = (code: number): string => code.toString(16).padStart(4, "0");

function nameOf(character: string | undefined): string {
  if (character === undefined) return "nothing";
  const name =
    NAMES[character] ?? (character.search(INVISIBLE) < 0 ? JSON.stringify(character) : "an invisible character");
  return `${name} (U+${hexOf(character.codePointAt(0) ?? 0).toUpperCase()})`;
}

/** Quotes a passage as JSON with its invisible characters escaped, so that it can be copied into the next request. */
function quoteWithEscapes(passage: string): string {
  const escaped = (unseen: string): string => unseen.replace(/[^]/g, (unit) => `\\u${hexOf(unit.charCodeAt(0))}`);
  return JSON.stringify(passage).replace(INVISIBLE, escaped);
}

/** Explains why `old` was not found. If a passage only looks the same, it names the difference. */
function whyMissing(text: string, old: string): string {
  if (withLf(text).includes(withLf(old))) return "differs from the text in its line endings (CRLF and LF)";
  const place = findFolded(text, old, (part) => withoutAccents(part).toLowerCase());
  if (!place) return "is not in the text";
  const passage = text.slice(...place);
  const [written, quoted] = [Array.from(passage), Array.from(old)];
  const differing = written.findIndex((character, at) => character !== quoted[at]);
  const at = differing < 0 ? written.length : differing;
  const cause = `differs from the text, which has ${nameOf(written[at])} where it has ${nameOf(quoted[at])}`;
  if (written.length <= QUOTED_CHARACTERS) return `${cause}. The text has ${quoteWithEscapes(passage)}`;
  return `${cause}, after ${quoteWithEscapes(written.slice(Math.max(0, at - QUOTED_CHARACTERS), at).join(""))}`;
}

/** Where words stand in a text, if they do so exactly once. */
export function placeOf(text: string, old: string, field: string): number {
  const at = text.indexOf(old);
  if (at !== -1 && !text.includes(old, at + 1)) return at;
  const cause = at === -1 ? whyMissing(text, old) : "stands more than once in the text";
  throw new Refusal("edit_not_applicable", `\`${field}\` ${cause}.`, { field });
}

/** Applies the edits in order, each to the result of the one before. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  return edits.reduce((edited, edit, index) => {
    const at = placeOf(edited, edit.old, `edits.${index}.old`);
    return edited.slice(0, at) + edit.new + edited.slice(at + edit.old.length);
  }, text);
}
