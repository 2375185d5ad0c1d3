// What a Word file and pasted HTML are both read into. Pages use this folder too, so it imports nothing of Node's.

export interface Look {
  isBold?: boolean;
  isItalic?: boolean;
  isStruck?: boolean;
  /** Markdown has no underlining, so such words become italic unless they are bold, and such space becomes a line. */
  isUnderlined?: boolean;
  script?: "super" | "sub";
  /** In points. */
  size?: number;
  link?: string;
}

export interface Span extends Look {
  /** A line feed in it breaks the line. */
  text: string;
  /** If the span has an id, the writer reports where it put its words. */
  id?: number;
}

export interface Paragraph {
  kind: "paragraph";
  spans: Span[];
  /** The clause number, check box or `BULLET` before its words. */
  label?: string;
  /** In columns of Markdown. */
  indent?: number;
  /** The level that its style claims, from 1. A clause's whole text often has such a style too. */
  headingLevel?: number;
  role?: "quote" | "code";
}

export interface Cell {
  blocks: Block[];
  /** The first column that it covers, from 0. */
  column: number;
}

export interface Row {
  cells: Cell[];
  isHeader?: boolean;
}

export interface Table {
  kind: "table";
  rows: Row[];
}

export type Block = Paragraph | Table | { kind: "rule" };

export const BULLET = "•";

export const wordsOf = (spans: Span[]): string => spans.map(({ text }) => text).join("");

export function paragraphsOf(blocks: Block[]): Paragraph[] {
  return blocks.flatMap((block) => {
    if (block.kind !== "table") return block.kind === "paragraph" ? [block] : [];
    return block.rows.flatMap(({ cells }) => cells.flatMap((cell) => paragraphsOf(cell.blocks)));
  });
}
