import { labelOf } from "../../documents/outline/clause-labels";
import { firstIndexPast } from "../../platform/binary-search";

// Pairs the lines of two versions, also where they have moved, in time proportional to the texts' length. A line that
// stands once in each text is paired first, and each pair then spreads to equal lines next to it (Heckel's method).

export interface TextLine {
  index: number;
  start: number;
  /** Where its words begin, after its clause number. */
  wordsStart: number;
  end: number;
  number: string;
  /** Its words without spaces, quotes and emphasis, so that a renumbered or restyled line is the same line. */
  key: string;
  /** The same line in the other text. A line without one has changed. */
  partner?: TextLine;
}

function linesOf(text: string): TextLine[] {
  return Array.from(text.matchAll(/[^\r\n]+/g))
    .filter(([line]) => line.trim() !== "")
    .map(({ 0: line, index: start }, index) => {
      const { length, number = "" } = labelOf(line);
      const key = line.slice(length).replace(/[\s*"'“”‘’]+/g, "");
      return { index, start, wordsStart: start + length, end: start + line.length, number, key };
    });
}

/** Groups the lines that have no partner yet. Each group has its lines of the old text, and then those of the new. */
function groupsOf(texts: [TextLine[], TextLine[]], keyOf: (line: TextLine) => string): [TextLine[], TextLine[]][] {
  const groups = new Map<string, [TextLine[], TextLine[]]>();
  for (const side of [0, 1] as const) {
    for (const line of texts[side].filter(({ partner }) => !partner)) {
      const key = keyOf(line);
      const group = groups.get(key) ?? [[], []];
      groups.set(key, group);
      group[side].push(line);
    }
  }
  return [...groups.values()];
}

function pairIfSame(old: TextLine | undefined, now: TextLine | undefined): void {
  if (!old || !now || old.partner || now.partner || old.key !== now.key) return;
  [old.partner, now.partner] = [now, old];
}

function pairIfOnlyOnes([olds, nows]: [TextLine[], TextLine[]]): void {
  if (olds.length === 1 && nows.length === 1) pairIfSame(olds[0], nows[0]);
}

export function matchLines(oldText: string, newText: string): [olds: TextLine[], nows: TextLine[]] {
  const texts: [TextLine[], TextLine[]] = [linesOf(oldText), linesOf(newText)];
  const [olds, nows] = texts;
  const byWords = groupsOf(texts, ({ key }) => key);
  byWords.forEach(pairIfOnlyOnes);
  // Where one of several equal clauses came or went, their numbers tell them apart, unless numbers have changed.
  if (olds.every(({ number, partner }) => !partner || partner.number === number)) {
    for (const group of byWords.filter(([before, after]) => before.length !== after.length))
      groupsOf(group, ({ number }) => number).forEach(pairIfOnlyOnes);
  }
  // Pairs spread downwards first, so that a line which many clauses have stays with its heading.
  for (const { index, partner } of olds) if (partner) pairIfSame(olds[index + 1], nows[partner.index + 1]);
  for (const { index, partner } of olds.toReversed()) if (partner) pairIfSame(olds[index - 1], nows[partner.index - 1]);
  for (const [before, after] of groupsOf(texts, ({ key }) => key)) {
    if (before.length === after.length) before.forEach((line, index) => pairIfSame(line, after[index]));
  }
  return texts;
}

/** Returns the line that an offset lies in or, for an offset between two lines, the next one. */
export function lineAt(lines: readonly TextLine[], offset: number): TextLine | undefined {
  return lines[firstIndexPast(lines, ({ end }) => end <= offset)];
}
