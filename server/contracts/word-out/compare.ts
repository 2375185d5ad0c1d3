import { diffArrays } from "diff";

/** Crafted texts can take minutes to compare. Past this many edits, what lies between them counts as replaced. */
const MOST_EDITS = 1500;
/** A word that stands in more lines than this does not help to tell them apart. */
const MOST_HOLDERS = 40;
const LEAST_LIKENESS = 0.4;

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]`;
const LETTERS = String.raw`(?:[A-Za-z0-9]|(?!${UNSPACED})[\p{L}\p{N}\p{M}])+`;
const WORD = new RegExp(
  String.raw` +|${LETTERS}(?:(?:['’]|(?<=\p{N})[.,](?=\p{N}))${LETTERS})*|\r\n|\*+|~+|\s|[^]\p{M}*`,
  "gu",
);

/** Cuts a text into words, spaces and signs. A figure is one word, and in scripts without spaces each letter is. */
export const splitWords = (text: string): string[] => text.match(WORD) ?? [];

export const hasLetterOrDigit = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Each line keeps its ending. */
export const splitLines = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

export type Range = [start: number, end: number];

/** A range of the earlier list, and the range of the later list that stands in its place. */
export interface Difference {
  before: Range;
  after: Range;
}

type Match = [before: number, after: number];

function equalItems(before: string[], after: string[]): Match[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // Items that only one side has cannot match, and leaving them out makes a heavy edit quick to compare.
  const placesIn = (items: string[], others: string[]): number[] => {
    const known = new Set(others.slice(head, others.length - tail));
    return items.flatMap((item, at) => (at >= head && at < items.length - tail && known.has(item) ? [at] : []));
  };
  const [left, right] = [placesIn(before, after), placesIn(after, before)];
  const parts = diffArrays(
    left.map((at) => before[at]),
    right.map((at) => after[at]),
    { maxEditLength: MOST_EDITS },
  );

  const matches = Array.from({ length: head }, (_, at): Match => [at, at]);
  let [from, to] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) {
      matches.push([left[from + step] ?? 0, right[to + step] ?? 0]);
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  for (let rest = tail; rest > 0; rest--) matches.push([before.length - rest, after.length - rest]);
  return matches;
}

function gapsBetween(matches: Match[], ends: Match): Difference[] {
  const gaps: Difference[] = [];
  let [from, to] = [0, 0];
  for (const [left, right] of [...matches, ends]) {
    if (left > from || right > to) gaps.push({ before: [from, left], after: [to, right] });
    [from, to] = [left + 1, right + 1];
  }
  return gaps;
}

export function differences(before: string[], after: string[]): Difference[] {
  return gapsBetween(equalItems(before, after), [before.length, after.length]);
}

/** Finds the lines that are rewordings of each other, by the share of their rarer words that they have in common. */
function similarItems(before: string[], after: string[]): Match[] {
  if (before.length === 0 || after.length === 0) return [];
  const wordsOf = (text: string): string[] => [...new Set(splitWords(text).filter(hasLetterOrDigit))];
  const [left, right] = [before.map(wordsOf), after.map(wordsOf)];
  const holders = new Map<string, number[]>();
  for (const [at, words] of right.entries()) {
    for (const word of words) if (!holders.get(word)?.push(at)) holders.set(word, [at]);
  }
  const isRare = (word: string): boolean => (holders.get(word)?.length ?? 0) <= MOST_HOLDERS;
  const sizes = right.map((words) => words.filter(isRare).length);

  const candidates = left.flatMap((words, from) => {
    const rare = words.filter(isRare);
    const shared = new Map<number, number>();
    for (const word of rare) for (const to of holders.get(word) ?? []) shared.set(to, (shared.get(to) ?? 0) + 1);
    return Array.from(shared, ([to, count]) => ({
      from,
      to,
      likeness: (2 * count) / (rare.length + (sizes[to] ?? 0)),
    })).filter(({ likeness }) => likeness >= LEAST_LIKENESS);
  });
  const matches: Match[] = [];
  for (const { from, to } of candidates.sort((one, other) => other.likeness - one.likeness)) {
    if (matches.every(([left, right]) => (left - from) * (right - to) > 0)) matches.push([from, to]);
  }
  return matches.sort(([one], [other]) => one - other);
}

/** An item that was kept or reworded has both sides. One that was removed or added has only one. */
export interface Pair<Item> {
  before?: Item;
  after?: Item;
}

/** Lists the items in order, with `pairGap` for those between the matches. */
function pairsAround<Item>(
  before: Item[],
  after: Item[],
  matches: Match[],
  pairGap: (before: Item[], after: Item[]) => Pair<Item>[],
): Pair<Item>[] {
  const pairs: Pair<Item>[][] = [];
  let [from, to] = [0, 0];
  for (const [left, right] of matches) {
    if (left > from || right > to) pairs.push(pairGap(before.slice(from, left), after.slice(to, right)));
    pairs.push([{ before: before[left], after: after[right] }]);
    [from, to] = [left + 1, right + 1];
  }
  return [...pairs, pairGap(before.slice(from), after.slice(to))].flat();
}

function pairByPlace<Item>(before: Item[], after: Item[]): Pair<Item>[] {
  if (before.length === after.length) return before.map((item, at) => ({ before: item, after: after[at] }));
  return [...before.map((item) => ({ before: item })), ...after.map((item) => ({ after: item }))];
}

/** Pairs the lines or paragraphs of two texts: first the equal ones, then the similar, then those in the same place. */
export function pairUp<Item>(before: Item[], after: Item[], textOf: (item: Item) => string): Pair<Item>[] {
  return pairsAround(before, after, equalItems(before.map(textOf), after.map(textOf)), (left, right) =>
    pairsAround(left, right, similarItems(left.map(textOf), right.map(textOf)), pairByPlace),
  );
}

/** Where each piece starts in the text that the pieces make, and last where that text ends. */
export function offsetsOf(pieces: string[], start = 0): number[] {
  return [start, ...pieces.map((piece) => (start += piece.length))];
}

/** The words that differ between two texts, as ranges of characters. */
export function changedWords(before: string, after: string): Difference[] {
  const found: Difference[][] = [];
  let [from, to] = [0, 0];
  const lines = pairUp(splitLines(before), splitLines(after), (line) => line);
  for (const { before: old = "", after: now = "" } of lines) {
    if (old !== now) {
      const [left, right] = [splitWords(old), splitWords(now)];
      const [starts, ends] = [offsetsOf(left, from), offsetsOf(right, to)];
      const within = (offsets: number[], [start, end]: Range): Range => [offsets[start] ?? 0, offsets[end] ?? 0];
      found.push(
        differences(left, right).map((each) => ({
          before: within(starts, each.before),
          after: within(ends, each.after),
        })),
      );
    }
    [from, to] = [from + old.length, to + now.length];
  }
  return found.flat();
}
