import { directionOf } from "../../../platform/markdown/direction";

/** Words on one baseline. Distances are in points from the page's top left corner. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
}

export interface Line extends Piece {
  pieces: Piece[];
}

/** These are shares of the type's size. Raised and lowered figures stay on their line. */
const SAME_LINE = 0.55;
const SPACE = 0.15;

const sharesLine = (one: Piece, other: Piece): boolean =>
  Math.abs(one.baseline - other.baseline) < SAME_LINE * Math.max(one.size, other.size);

const gapBetween = (one: Piece, other: Piece): number => Math.max(other.left - one.right, one.left - other.right);

/** A small, raised figure would otherwise join the one before it, and turn 100 with footnote 1 into 1001. */
const standsApart = (before: Piece, piece: Piece): boolean =>
  gapBetween(before, piece) > SPACE * piece.size ||
  (/\d$/.test(before.text) &&
    /^\d/.test(piece.text) &&
    Math.abs(before.baseline - piece.baseline) > SPACE * piece.size);

export function lineOf(drawn: Piece[]): Line {
  const pieces = drawn.toSorted((one, other) => one.left - other.left);
  if (directionOf(drawn.map(({ text }) => text).join("")) === "rtl") pieces.reverse();
  const words = pieces.map((piece, at) => {
    const before = pieces[at - 1];
    return before && standsApart(before, piece) ? ` ${piece.text}` : piece.text;
  });
  const { baseline, size } = pieces.reduce((most, each) => (each.text.length > most.text.length ? each : most));
  const [left, right] = [Math.min(...pieces.map((each) => each.left)), Math.max(...pieces.map((each) => each.right))];
  return { text: words.join("").replace(/\s+/g, " ").trim(), left, right, baseline, size, pieces };
}

/** Some programs make type bold by drawing it twice. */
const repeats = (one: Piece, other: Piece): boolean =>
  one.text === other.text && Math.abs(one.left - other.left) < SPACE * one.size;

/** Gathers the pieces that were drawn one after another on one baseline. */
export function linesOf(pieces: Piece[]): Line[] {
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    if (!last || !sharesLine(last, piece)) groups.push([piece]);
    else if (!repeats(last, piece)) group.push(piece);
  }
  return groups.map(lineOf);
}
