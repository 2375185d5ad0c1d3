import type { MarkPair, SourceMap } from "@/components/markdown/source-map";
import { compareWords } from "@/components/ui/compare-words";
import type { Place } from "@/server/comments/comment.types";
import { parseMarkdown } from "@/server/platform/markdown/parse-markdown";
import { textOf } from "@/server/platform/markdown/parts";
import { extentOf, joined, overlaps, unmarkedOffsetsIn, withWholePairs, wordsAt } from "./selected-words";

// A person suggests plain words, and never sees the marks around them. This file puts those words into the source.

interface Suggestion {
  start: number;
  quote: string;
  replacement: string;
}

/** A passage of the source, one entry for each of its characters. An edit changes entries, so offsets stay valid. */
class Passage {
  readonly entries: string[];

  constructor(
    source: string,
    private readonly place: Place,
  ) {
    this.entries = source.slice(place.start, place.end).split("");
  }

  read({ start, end }: Place): string {
    return this.entries.slice(start - this.place.start, end - this.place.start).join("");
  }

  write({ start, end }: Place, text: string): void {
    this.entries.fill("", start - this.place.start, end - this.place.start)[start - this.place.start] = text;
  }
}

function sharedLength(one: string[], other: string[]): number {
  const count = one.findIndex((character, index) => character !== other[index]);
  return one.slice(0, count === -1 ? undefined : count).join("").length;
}

/** How much two texts share at their start, and then at their end. No character is cut in half. */
function sharedEnds(one: string, other: string): [head: number, tail: number] {
  const head = sharedLength(Array.from(one), Array.from(other));
  return [head, sharedLength(Array.from(one.slice(head)).reverse(), Array.from(other.slice(head)).reverse())];
}

/** Changes only the characters that differ, so that the others keep their formatting. */
function writeWords(passage: Passage, map: SourceMap, place: Place, typed: string): void {
  const { source, cells } = map;
  const offsets = unmarkedOffsetsIn(map, place).filter((offset) => !source.startsWith("\r\n", offset));
  const isInCell = cells.some(({ start, end }) => start <= place.start && place.end <= end);
  const lineBreak = isInCell ? "<br>" : source.includes("\r\n") ? "\r\n" : "\n";
  const characterAt = (index: number): Place => {
    const offset = offsets[index] ?? place.start;
    return { start: source.startsWith("\r\n", offset - 1) ? offset - 1 : offset, end: offset + 1 };
  };
  let done = 0;
  for (const stretch of compareWords(wordsAt(map, place), isInCell ? typed.replace(/(?<!\\)\|/g, "\\|") : typed)) {
    if ("same" in stretch) {
      done += stretch.same.length;
      continue;
    }
    const [head, tail] = sharedEnds(stretch.removed, stretch.added);
    const [from, to] = [done + head, done + stretch.removed.length - tail];
    const added = stretch.added.slice(head, stretch.added.length - tail).replaceAll("\n", lineBreak);
    for (let index = from; index < to; index++) passage.write(characterAt(index), "");
    // New words take the formatting of those that they replace, or else of those that they follow.
    const beside = characterAt(from < to || from === 0 ? from : from - 1);
    const kept = passage.read(beside);
    passage.write(beside, from === 0 ? added + kept : kept + added);
    done += stretch.removed.length;
  }
}

/** Markdown shows marks as they are if they hold no words, or have a space on their inner side. */
function tidy(passage: Passage, pair: MarkPair): void {
  const inner = passage.read({ start: pair.open.end, end: pair.close.start });
  const words = inner.trim();
  const marked = (): string => passage.read(pair.open) + words + passage.read(pair.close);
  passage.write(extentOf(pair), words ? inner.replace(words, marked) : inner);
}

function countMarks(text: string): number {
  return text.replace(/[^*~`|[\]]/g, "").length;
}

function countShownMarks(source: string): number {
  return countMarks(textOf(parseMarkdown(source, true) ?? [source]));
}

/** The text from the blank line before a place to the blank line after it, in three parts. */
function surroundingsOf(source: string, { start, end }: Place): [before: string, within: string, after: string] {
  const BLANK_LINE = /\n\s*\n/;
  const before = source.slice(0, start).split(BLANK_LINE).at(-1) ?? "";
  return [before, source.slice(start, end), source.slice(end).split(BLANK_LINE, 1)[0] ?? ""];
}

/**
 * The suggestion that turns the words at a place into the typed ones, and leaves no stray mark. It is null if there is
 * none, as when the typed words would break a table.
 */
export function suggestionOf(map: SourceMap, place: Place, typed: string): Suggestion | null {
  const { source } = map;
  const pairs = map.pairs.filter((pair) => overlaps(extentOf(pair), place));
  const region = pairs.map(extentOf).reduce(joined, place);
  const [before, old, after] = surroundingsOf(source, region);
  const mostMarks = countShownMarks(before + old + after) + countMarks(typed.replace(/\\?\|/g, "|"));

  // Some words cannot keep their marks, such as those that now span two paragraphs. The second try drops the marks.
  for (const keepsMarks of [true, false]) {
    const passage = new Passage(source, region);
    writeWords(passage, map, place, typed);
    for (const pair of pairs) {
      if (keepsMarks) tidy(passage, pair);
      else for (const mark of [pair.open, pair.close]) passage.write(mark, "");
    }
    const changed = passage.read(region);
    if (countShownMarks(before + changed + after) > mostMarks) continue;

    const [head, tail] = sharedEnds(old, changed);
    const { start, end } = withWholePairs(map, joined(place, { start: region.start + head, end: region.end - tail }));
    const replacement = changed.slice(start - region.start, changed.length - (region.end - end));
    return { start, quote: source.slice(start, end), replacement };
  }
  return null;
}
