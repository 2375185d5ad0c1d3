import { directionOf } from "../../platform/markdown/direction";
import { parseMarkdown } from "../../platform/markdown/parse-markdown";
import { standsAlone, textOf, type Part, type Piece } from "../../platform/markdown/parts";
import { SourceCursor, type Look, type Word } from "./source-cursor";

// Word has no nesting: a text is a row of paragraphs and table rows, and each paragraph says where it stands.

/** Lengths are in twips, of which an inch has 1,440. */
const COLUMN = 180;
const BULLET_WIDTH = 2 * COLUMN;
const NUMBER_WIDTH = 3 * COLUMN;
const MOST_INDENT = 32 * COLUMN;

export interface Layout {
  style?: string;
  indent: number;
  /** How far the first line, with its number or bullet, stands out. */
  hanging?: number;
  /** How many bulleted lists lie around this item's own. */
  bulletLevel?: number;
  alignment?: "center" | "right";
  rightToLeft?: boolean;
}

/** A paragraph has at least one word, which may be empty. */
export interface Passage {
  layout: Layout;
  words: Word[];
}

/** A paragraph, which has one passage, or a table's row, which has one for each cell. */
export interface Block {
  kind: "paragraph" | "header" | "row";
  passages: Passage[];
}

interface Place {
  cursor: SourceCursor;
  layout: Layout;
  bullets: number;
}

const LOOKS: Partial<Record<Part["kind"], Look>> = {
  strong: { bold: true },
  em: { italic: true },
  s: { strike: true },
  code: { code: true },
};
const ALIGNMENTS: Record<string, Layout["alignment"]> = { "text-align:center": "center", "text-align:right": "right" };

const partsIn = (pieces: Piece[]): Part[] => pieces.filter((piece) => typeof piece !== "string");

/** Joins neighbouring strings, and gathers the pieces between two blocks in a paragraph. */
function gathered(pieces: Piece[]): Part[] {
  const parts: Part[] = [];
  let loose: Piece[] | undefined;
  for (const piece of pieces) {
    if (typeof piece !== "string" && standsAlone(piece) && piece.kind !== "br") {
      parts.push(piece);
      loose = undefined;
    } else if (loose) loose.push(piece);
    else parts.push({ kind: "p", children: (loose = [piece]) });
  }
  return parts;
}

function wordsOf(pieces: Piece[], cursor: SourceCursor, look: Look = {}): Word[] {
  let text = "";
  return pieces.flatMap((piece, index) => {
    if (typeof piece === "string") {
      const shown = text + piece;
      text = typeof pieces[index + 1] === "string" ? shown : "";
      return text ? [] : cursor.read(shown, look);
    }
    const { kind, children, detail, unshown = "" } = piece;
    // The link itself holds the address that the page shows beside it.
    const isAddress = kind === "address" || (kind === "aside" && /^ \(mailto:/i.test(textOf(children)));
    cursor.skip(isAddress && kind === "aside" ? textOf(children) : unshown);
    if (isAddress) return [];
    if (kind === "br") return cursor.place("\n");
    const isLink = kind === "link" || kind === "image";
    return wordsOf(children, cursor, { ...look, ...(isLink ? { link: detail } : LOOKS[kind]) });
  });
}

function passageOf(pieces: Piece[], cursor: SourceCursor, layout: Layout): Passage {
  const words = wordsOf(pieces, cursor);
  const rightToLeft = directionOf(textOf(pieces)) === "rtl" || undefined;
  return { layout: { ...layout, rightToLeft }, words: words.length > 0 ? words : [cursor.place("")] };
}

function paragraphOf(pieces: Piece[], { cursor, layout }: Place, style = layout.style): Block {
  return { kind: "paragraph", passages: [passageOf(pieces, cursor, { ...layout, style })] };
}

function indented(place: Place, by: number): Place {
  return { ...place, layout: { ...place.layout, indent: Math.min(MOST_INDENT, place.layout.indent + by) } };
}

/** A number is plain text, so that Word never counts it anew. */
function itemBlocks({ children, detail }: Part, outer: Place): Block[] {
  const isBullet = detail === undefined;
  const marker = isBullet ? [] : outer.cursor.read(textOf(children.slice(0, 1)).trim(), {});
  const tab = isBullet ? [] : [outer.cursor.place("\t")];
  const hanging = detail ? NUMBER_WIDTH : BULLET_WIDTH;
  const place = { ...indented(outer, hanging), bullets: outer.bullets + Number(isBullet) };
  const blocks = blocksOf(isBullet ? children : children.slice(1), place);
  const [opener] = blocks[0]?.kind === "paragraph" ? blocks[0].passages : [];
  const isOwn = opener !== undefined && opener.layout.hanging === undefined;
  const { layout, words } = isOwn ? opener : { layout: place.layout, words: [outer.cursor.place("")] };
  const first: Passage = {
    layout: { ...layout, hanging, bulletLevel: isBullet ? outer.bullets : undefined },
    words: [...marker, ...tab, ...words],
  };
  return [{ kind: "paragraph", passages: [first] }, ...blocks.slice(Number(isOwn))];
}

function tableBlocks({ children }: Part, { cursor }: Place): Block[] {
  const rows = partsIn(children).flatMap((section) => partsIn(section.children).map((row) => partsIn(row.children)));
  const width = Math.max(...rows.map((cells) => cells.length));
  const blocks = rows.map((cells, index): Block => ({
    kind: index === 0 ? "header" : "row",
    passages: Array.from({ length: width }, (_, column) => {
      const { children = [], detail = "" } = cells[column] ?? {};
      const style = index === 0 ? "TableHeading" : "TableText";
      return passageOf(children, cursor, { style, indent: 0, alignment: ALIGNMENTS[detail] });
    }),
  }));
  // Markdown cannot leave a header out, so a table without one has an empty one.
  return textOf(rows[0] ?? []).trim() ? blocks : blocks.slice(1);
}

function blocksOf(pieces: Piece[], outer: Place): Block[] {
  return gathered(pieces).flatMap((part, index, parts) => {
    const { kind, children, detail = "", indent = 0 } = part;
    const place = indented(outer, indent * COLUMN);
    switch (kind) {
      case "p":
        return paragraphOf(children, place);
      case "heading":
        return paragraphOf(children, place, `Heading${detail.slice(1)}`);
      case "hr":
        return paragraphOf([], place, "Rule");
      case "codeBlock":
        return paragraphOf(children[0] ? children : children.slice(2), place, "Code");
      case "source":
        return paragraphOf([textOf(children).trimEnd()], place);
      case "blockquote":
        return blocksOf(children, indented({ ...place, layout: { ...place.layout, style: "Quote" } }, BULLET_WIDTH));
      case "li":
        return itemBlocks(part, outer);
      case "table":
        // Word makes one table of two that touch.
        return [...(parts[index - 1]?.kind === "table" ? [paragraphOf([], place)] : []), ...tableBlocks(part, place)];
      default:
        return blocksOf(children, place);
    }
  });
}

/** The text as the page shows it. One that is too intricate for the page to format is plain here too. */
export function layOut(text: string): Block[] {
  const pieces =
    parseMarkdown(text, true) ??
    text
      .replace(/\r\n?/g, "\n")
      .split(/\n{2,}/)
      .map((lines): Part => ({ kind: "source", children: [lines] }));
  return blocksOf(pieces, { cursor: new SourceCursor(text), layout: { indent: 0 }, bullets: 0 });
}

export const wordsIn = (blocks: Block[]): Word[] =>
  blocks.flatMap(({ passages }) => passages.flatMap(({ words }) => words));
