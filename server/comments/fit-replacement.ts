import type { Place } from "./comment.types";
import { TypedText } from "./places/occurrences";

/** Returns how many characters two texts share at their start, and how many more at their end. */
export function commonEnds(one: string, other: string): [head: number, tail: number] {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  if (/[\uD800-\uDBFF]/.test(one.charAt(head - 1))) head--;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  if (/[\uDC00-\uDFFF]/.test(one.charAt(one.length - tail))) tail--;
  return [head, tail];
}

/**
 * Rewrites a replacement for a passage that only reads like its quotation, because it has curly quotes, emphasis or a
 * new clause number. What the suggestion leaves alone stays as the passage has it. Returns null if it changes a part
 * that the passage lacks.
 */
export function fitReplacement(passage: string, quote: string, replacement: string): string | null {
  if (passage === quote || replacement === "") return replacement;
  const [old, now] = [quote.trim(), replacement.trim()];
  const [head, tail] = commonEnds(old, now);
  const [quoted, written] = [new TypedText(old), new TypedText(passage)];
  // The two are aligned at their ends, since only their beginnings can differ in length.
  const left = (offset: number): number => quoted.sources.filter((source) => source >= offset).length;
  const [start, end] = [written.typed.length - left(head), written.typed.length - left(old.length - tail)];
  if (start < 0 || !quoted.typed.endsWith(written.typed.slice(start))) return null;
  const at = written.sources[start] ?? passage.length;
  const changed = start < end ? written.sourceOf({ start, end }) : { start: at, end: at };
  return replaceIn(passage, changed, now.slice(head, now.length - tail), () => true);
}

const PAIRED_MARKS = [/\*\*/g, /(?<![*\d])\*(?!\*)|(?<!\*)\*(?![*\d])/g, /~~/g, /`/g];

const isOdd = (text: string, marks: RegExp): boolean => (text.match(marks)?.length ?? 0) % 2 === 1;

/** Replaces a passage. If it holds only one of a pair of emphasis marks, that mark stays, so that the other has its pair. */
function replaceIn(text: string, { start, end }: Place, words: string, isPaired: (marks: RegExp) => boolean): string {
  let [before, after] = [text.slice(0, start), text.slice(end)];
  const removed = text.slice(start, end);
  for (const marks of PAIRED_MARKS) {
    if (isOdd(removed, marks) === isOdd(words, marks) || !isOdd(removed, marks) || !isPaired(marks)) continue;
    const { 0: mark = "", index = 0 } = [...removed.matchAll(marks)][0] ?? {};
    const closes = /[^\s([“"]/.test(text.charAt(start + index - 1));
    if (closes) after = mark + after;
    else before += mark;
  }
  if (words !== "") return before + words + after;
  // Emphasis with nothing left in it would show as stars.
  const [, opened] = /(?:^|\s)(\*{1,3}|~~|`)$/.exec(before.slice(-4)) ?? [];
  return opened && after.startsWith(opened)
    ? before.slice(0, -opened.length) + after.slice(opened.length)
    : before + after;
}

/** Puts other words in a passage's place, and keeps the emphasis around it whole. */
export function replacePassage(text: string, place: Place, words: string): string {
  const lineEnd = text.indexOf("\n", place.end);
  const lines = text.slice(text.lastIndexOf("\n", place.start) + 1, lineEnd === -1 ? undefined : lineEnd);
  return replaceIn(text, place, words, (marks) => !isOdd(lines, marks));
}
