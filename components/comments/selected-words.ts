import type { MarkPair, SourceMap } from "@/components/markdown/source-map";
import type { Place } from "@/server/comments/comment.types";

/** Words that someone has selected in a version's formatted text. `start` and `end` are offsets in its source. */
export interface SelectedWords extends Place {
  version: number;
  /** The source from `start` to `end`, with any marks that stand between the words. */
  quote: string;
  /** The same without the marks of stress, code and links. */
  words: string;
}

export const overlaps = (one: Place, other: Place): boolean => one.start < other.end && other.start < one.end;

export const extentOf = ({ open, close }: MarkPair): Place => ({ start: open.start, end: close.end });

export const joined = (one: Place, other: Place): Place => ({
  start: Math.min(one.start, other.start),
  end: Math.max(one.end, other.end),
});

/** The place in the source of a part of `map.shown`, or null if that part is empty. */
export function sourcePlaceOf({ starts, ends, pairs }: SourceMap, part: Place): Place | null {
  const [start, end] = [starts[part.start], ends[Math.min(part.end, ends.length) - 1]];
  if (start === undefined || end === undefined || part.start >= part.end) return null;
  // A link's address cannot be selected apart from its label.
  const link = pairs.find(({ close }) => close.start === start);
  return { start: link?.open.start ?? start, end };
}

/** Widens a place until it holds both marks of a pair, or neither. */
export function withWholePairs({ pairs }: SourceMap, place: Place): Place {
  return pairs.reduce(
    (wider, pair) =>
      overlaps(pair.open, wider) || overlaps(pair.close, wider) ? joined(wider, extentOf(pair)) : wider,
    place,
  );
}

/** The offsets of the characters in a place that belong to no pair's marks. */
export function unmarkedOffsetsIn({ pairs }: SourceMap, place: Place): number[] {
  const isMark = new Uint8Array(place.end - place.start);
  for (const mark of pairs.flatMap(({ open, close }) => [open, close]))
    if (overlaps(mark, place)) isMark.fill(1, Math.max(0, mark.start - place.start), mark.end - place.start);
  return Array.from(isMark, (_, index) => place.start + index).filter((offset) => !isMark[offset - place.start]);
}

export function wordsAt(map: SourceMap, place: Place): string {
  const characters = unmarkedOffsetsIn(map, place).map((offset) => map.source.charAt(offset));
  // A text area has no other line ending.
  return characters.join("").replaceAll("\r\n", "\n");
}

export function selectedWordsAt(map: SourceMap, place: Place, version: number): SelectedWords {
  return { ...place, version, quote: map.source.slice(place.start, place.end), words: wordsAt(map, place) };
}
