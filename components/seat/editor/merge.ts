import { diff3Merge, LCS } from "node-diff3";

/** Lines that the two writers changed in different ways. */
export interface Conflict {
  base: string[];
  mine: string[];
  theirs: string[];
}

/** A merged text is a list of chunks: lines that merged cleanly, and conflicts for the person to settle. */
export type Chunk = { lines: string[] } | Conflict;

export type Settlement = "mine" | "theirs" | "both";

export const isConflict = (chunk: Chunk): chunk is Conflict => "mine" in chunk;

/** Whether lines were only reworded where they stood, and none was added, removed or moved. */
function isRewordedInPlace(base: string[], edited: string[]): boolean {
  const known = new Set(base);
  return edited.length === base.length && edited.every((line, index) => line === base[index] || !known.has(line));
}

/** For each edited line that was kept, its position in the base. */
function keptLines(base: string[], edited: string[]): Map<number, number> {
  const kept = new Map<number, number>();
  for (let match = LCS(base, edited); match.chain; match = match.chain)
    kept.set(match.buffer2index, match.buffer1index);
  return kept;
}

/**
 * Replaces each kept line by its position in the base, so that the merge cannot mistake it for an equal line elsewhere.
 * A line that could be either of two counts as changed, which shows when the texts are also matched from the bottom up.
 */
function traceToBase(base: string[], edited: string[]): (number | string)[] {
  if (isRewordedInPlace(base, edited)) return edited.map((line, index) => (line === base[index] ? index : line));
  const fromTop = keptLines(base, edited);
  const fromBottom = keptLines(base.toReversed(), edited.toReversed());
  return edited.map((line, index) => {
    const position = fromTop.get(index);
    if (position === undefined) return line;
    const isCertain = fromBottom.get(edited.length - 1 - index) === base.length - 1 - position;
    return isCertain || line === "" ? position : line;
  });
}

/** diff3 also reports changes to neighbouring lines as a conflict. Those merge safely if no line has moved. */
function narrowConflict(conflict: Conflict): Chunk[] {
  const { base, mine, theirs } = conflict;
  if (mine.join("\n") === theirs.join("\n") && mine.length === theirs.length) return [{ lines: mine }];
  if (!isRewordedInPlace(base, mine) || !isRewordedInPlace(base, theirs)) return [conflict];
  return base.map((line, index) => {
    const [myLine = line, theirLine = line] = [mine[index], theirs[index]];
    if (myLine === line) return { lines: [theirLine] };
    if (theirLine === line || theirLine === myLine) return { lines: [myLine] };
    return { base: [line], mine: [myLine], theirs: [theirLine] };
  });
}

/** Merges two texts that were both edited from `base`, line by line. All three must have line feeds only. */
export function mergeTexts(texts: Record<keyof Conflict, string>): Chunk[] {
  const base = texts.base === "" ? [] : texts.base.split("\n");
  const linesOf = (traced: (number | string)[]): string[] =>
    traced.map((line) => (typeof line === "string" ? line : (base[line] ?? "")));
  const regions = diff3Merge<number | string>(
    traceToBase(base, texts.mine.split("\n")),
    [...base.keys()],
    traceToBase(base, texts.theirs.split("\n")),
  );
  return regions.flatMap(({ ok, conflict }) =>
    conflict
      ? narrowConflict({ base: linesOf(conflict.o), mine: linesOf(conflict.a), theirs: linesOf(conflict.b) })
      : { lines: linesOf(ok) },
  );
}

/** The merged text, with each conflict settled as the person chose. `both` puts their wording first. */
export function settledText(chunks: Chunk[], settlementOf: (conflict: Conflict) => Settlement): string {
  const lines = chunks.flatMap((chunk) => {
    if (!isConflict(chunk)) return chunk.lines;
    const settlement = settlementOf(chunk);
    return settlement === "both" ? [...chunk.theirs, ...chunk.mine] : chunk[settlement];
  });
  return lines.join("\n");
}

/** Merges two lists that were both edited from `base`: whatever either writer added or removed is added or removed. */
export function mergeLists<Item>(lists: Record<keyof Conflict, Item[]>, keyOf: (item: Item) => string): Item[] {
  const { base, mine, theirs } = lists;
  const has = (list: Item[], item: Item): boolean => list.some((each) => keyOf(each) === keyOf(item));
  return [
    ...theirs.filter((item) => has(mine, item) || !has(base, item)),
    ...mine.filter((item) => !has(base, item) && !has(theirs, item)),
  ];
}
