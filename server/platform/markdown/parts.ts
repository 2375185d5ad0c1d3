import type { Position } from "./written-lines";

const BLOCKS = ["p", "heading", "blockquote", "ul", "ol", "li", "hr", "br", "codeBlock", "source", "indented"] as const;
const TABLE_PARTS = ["table", "thead", "tbody", "tr", "th", "td"] as const;
type Inline = "strong" | "em" | "s" | "code" | "link" | "image" | "address" | "aside" | "marker";

const ON_ITS_OWN = new Set<string>([...BLOCKS, ...TABLE_PARTS]);

/** Something on the page. All that a reader sees of it is in `children`. */
export interface Part extends Partial<Position> {
  kind: (typeof BLOCKS | typeof TABLE_PARTS)[number] | Inline;
  children: Piece[];
  /** A link's target, a heading's level, a cell's alignment or an item's marker. */
  detail?: string;
  /** Writing that formats and is not shown: a cell's `<br>`, or a web address that a message leaves to its link. */
  unshown?: string;
}

export type Piece = Part | string;

export const standsAlone = ({ kind }: Part): boolean => ON_ITS_OWN.has(kind);

/** What a reader of a message sees, or with `withUnshown`, all the writing that the pieces account for. */
export function textOf(pieces: Piece[], withUnshown = false): string {
  const texts = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if (piece.kind === "address") return withUnshown && piece.unshown ? ` ${piece.unshown} ` : "";
    const text = (withUnshown ? (piece.unshown ?? "") : "") + textOf(piece.children, withUnshown);
    return standsAlone(piece) ? `\n${text}\n` : text;
  });
  return texts.join("");
}
