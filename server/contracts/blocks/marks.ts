import type { Letters } from "./letters";

export const [BOLD, ITALIC, STRUCK, CODE] = [1, 2, 4, 8];

/** One way to write a text. A document has no escapes, so the writer tries plainer ways until one shows as it should. */
export interface Way {
  /** Which of `BOLD` and `ITALIC` it keeps. */
  stress: number;
  /** Stress covers whole words, and struck words stand apart from their neighbours. */
  isByWord?: boolean;
  /** A word that holds one of Markdown's marks is set as code, in which every mark shows. */
  quotesMarks?: boolean;
  /** Struck words and links are spelled out, with no marks that could fail. */
  spellsOut?: boolean;
}

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const PUNCTUATION = /[\p{P}\p{S}]+/gu;
const MAY_FORMAT = /[*`]|~~|\]\(|<br|\\$/i;

function alignWithWords(marks: Uint8Array, text: string): void {
  const stressAt = (at: number): number => (marks[at] ?? 0) & (BOLD | ITALIC);
  const setStress = (start: number, end: number, stress: number): void => {
    for (let at = start; at < end; at++) marks[at] = ((marks[at] ?? 0) & STRUCK) | stress;
  };
  for (const { 0: word, index } of text.matchAll(WORD)) setStress(index, index + word.length, stressAt(index));
  // Markdown sees no mark that stands between punctuation and a letter, as in `**Fees.**The`.
  for (const { 0: signs, index } of text.matchAll(PUNCTUATION)) {
    const end = index + signs.length;
    const touched = [index - 1, end].filter((at) => /\S/.test(text[at] ?? ""));
    const shared = touched.reduce((stress, at) => stress & stressAt(at), stressAt(index));
    setStress(index, end, shared);
  }
}

/** The marks that each character has when the text is written in this way. */
export function marksOf({ text, spans }: Letters, way: Way): Uint8Array {
  const marks = new Uint8Array(text.length);
  spans.forEach((span, at) => {
    const { isBold, isStruck } = span;
    const isItalic = Boolean(span.isItalic) || (span.isUnderlined && !isBold && !span.link && text[at] !== "_");
    marks[at] = (((isBold ? BOLD : 0) | (isItalic ? ITALIC : 0)) & way.stress) | (isStruck ? STRUCK : 0);
  });
  if (way.isByWord) alignWithWords(marks, text);
  // Nobody sees whether a space is bold, so it goes with the words around it. No mark reaches over a line's end.
  for (const { 0: space, index } of text.matchAll(/\s+/g)) {
    const end = index + space.length;
    const shared = space.includes("\n") ? 0 : (marks[index - 1] ?? 0) & (marks[end] ?? 0);
    if (marks[index] !== shared || space.length > 1) marks.fill(shared, index, end);
  }
  if (!way.quotesMarks) return marks;
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (!MAY_FORMAT.test(word)) continue;
    for (let at = index; at < index + word.length; at++) marks[at] = (marks[at] ?? 0) | CODE;
  }
  return marks;
}
