import { directionOf } from "../../../platform/markdown/direction";
import { lineOf, type Line } from "./lines";

// Most programs draw a page in reading order, with its columns and its tables' cells. So that order is kept, except
// where the page's layout contradicts it.

/** Lines that follow one another down the page, such as a column or a table's cell. */
export interface Passage {
  lines: Line[];
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Fewer or shorter lines beside one another are more likely a table's rows. */
const COLUMN = { lines: 4, characters: 20, gutterPoints: 9 };

const overlapsAcross = (one: Line | Passage, other: Line | Passage): boolean =>
  one.left < other.right && other.left < one.right;

/** Where a line has a gap that could part two columns: the middle of its first wide one after a column's words. */
function gutterIn({ pieces }: Line): number | undefined {
  const sorted = pieces.toSorted((one, other) => one.left - other.left);
  let characters = 0;
  for (const [at, piece] of sorted.entries()) {
    characters += piece.text.length;
    const next = sorted[at + 1];
    if (next && characters >= COLUMN.characters && next.left - piece.right >= COLUMN.gutterPoints)
      return next.left - COLUMN.gutterPoints / 2;
  }
  return undefined;
}

const crosses = ({ pieces }: Line, gutter: number): boolean =>
  pieces.some(({ left, right }) => left < gutter && right > gutter);

function sideOf(lines: Line[], isWanted: (left: number) => boolean): Line[] {
  const sides = lines.map(({ pieces }) => pieces.filter(({ left }) => isWanted(left)));
  return sides.filter((pieces) => pieces.length > 0).map(lineOf);
}

function isColumn(lines: Line[]): boolean {
  const full = lines.filter(({ text }) => text.length >= COLUMN.characters);
  // In running text a sentence goes on over the end of a line. In a table each row begins anew.
  const continued = lines.filter(({ text }) => !/^[\p{Lu}\p{N}\p{P}\p{S}]/u.test(text));
  return full.length >= Math.max(COLUMN.lines, lines.length / 2) && continued.length >= lines.length / 4;
}

/** Parts the columns that were drawn a row at a time, across the whole page. */
function withColumnsApart(lines: Line[]): Line[] {
  const parted: Line[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const gutter = line && gutterIn(line);
    if (line && gutter === undefined) parted.push(line);
    if (!line || gutter === undefined) continue;
    let end = lines.findIndex((each, index) => index > at && (crosses(each, gutter) || each.baseline < line.baseline));
    if (end === -1) end = lines.length;
    // The columns may begin with short lines, such as headings.
    let start = at;
    for (let above = lines[start - 1]; above && above === parted.at(start - at - 1); above = lines[--start - 1])
      if (crosses(above, gutter) || above.baseline > line.baseline) break;
    const rows = lines.slice(start, end);
    const [left, right] = [sideOf(rows, (x) => x < gutter), withColumnsApart(sideOf(rows, (x) => x >= gutter))];
    if (!isColumn(left) || !isColumn(right)) {
      parted.push(line);
      continue;
    }
    parted.length -= at - start;
    parted.push(...(directionOf(line.text) === "rtl" ? [...right, ...left] : [...left, ...right]));
    at = end - 1;
  }
  return parted;
}

function passagesOf(lines: Line[]): Passage[] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    const drop = last ? (line.baseline - last.baseline) / line.size : 0;
    if (last && drop > 0 && drop < 4 && overlapsAcross(last, line)) group.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => ({
    lines: group,
    left: Math.min(...group.map(({ left }) => left)),
    right: Math.max(...group.map(({ right }) => right)),
    top: Math.min(...group.map(({ baseline, size }) => baseline - size / 2)),
    bottom: Math.max(...group.map(({ baseline }) => baseline)),
  }));
}

function mustPrecede(one: Passage, other: Passage, isRightToLeft: boolean): boolean {
  if (overlapsAcross(one, other)) return one.bottom <= other.top;
  const isBeside = one.top < other.bottom && other.top < one.bottom;
  return isBeside && one.left < other.left !== isRightToLeft;
}

/** Takes a page's lines in the order in which they were drawn. */
export function inReadingOrder(lines: Line[]): Passage[] {
  const isRightToLeft = lines.filter(({ text }) => directionOf(text) === "rtl").length > lines.length / 2;
  const passages = passagesOf(withColumnsApart(lines));
  const [ordered, seen] = [new Array<Passage>(), new Set<Passage>()];
  function place(passage: Passage): void {
    if (seen.has(passage)) return;
    seen.add(passage);
    for (const other of passages) if (other !== passage && mustPrecede(other, passage, isRightToLeft)) place(other);
    ordered.push(passage);
  }
  passages.forEach(place);
  return ordered;
}
