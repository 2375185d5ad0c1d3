import { directionOf } from "../../platform/markdown/direction";
import { standsAlone, textOf, type Part, type Piece } from "../../platform/markdown/parts";
import type { Block, Paragraph } from "./layout.types";
import { columnWidths, widthsOf } from "./line-width";
import { toParagraph, type Place } from "./to-paragraph";

// Lays out the page's own parse of a document, so that the PDF shows what the parties saw.

/** Nothing is indented so far that less than this is left of the line. It also bounds how deeply blocks nest. */
const NARROWEST_LINE_EMS = 22;
const QUOTATION_EMS = 2;
/** A table with more columns would leave each too narrow to read, so its rows are printed as lists. */
const MOST_COLUMNS = 12;
const CELL_PADDING_EMS = 1;
/** A taller header could fill every page, if each repeated it. */
const MOST_REPEATED_LINES = 4;
/** A typewriter's letters are wider than the others. */
const SOURCE_WIDTH = 0.9;

const ALIGNMENTS: Record<string, Paragraph["align"]> = { "text-align:center": "center", "text-align:right": "right" };

const isPart = (piece: Piece): piece is Part => typeof piece !== "string";
const partsIn = ({ children }: Part): Part[] => children.filter(isPart);
const runsRightToLeft = (pieces: Piece[]): boolean => directionOf(textOf(pieces)) === "rtl";
const narrowed = (place: Place, ems: number): Place => ({ ...place, ems: place.ems - ems });

function indented(part: Part, wanted: number, place: Place, blocksAt: (inner: Place) => Block[]): Block[] {
  const ems = Math.min(wanted, place.ems - NARROWEST_LINE_EMS);
  if (ems <= 0) return blocksAt(place);
  const [isQuotation, isRightToLeft] = [part.kind === "blockquote", runsRightToLeft(part.children)];
  return [{ kind: "indented", ems, isQuotation, isRightToLeft, blocks: blocksAt(narrowed(place, ems)) }];
}

/** As on the page, a column is half an em, and the steps shrink so that each level stands deeper than the last. */
function indentOf({ indent = 0 }: Part, { ems }: Place): number {
  return Math.min(indent / 2, ((ems - NARROWEST_LINE_EMS) * indent) / (indent + 24));
}

function listBlocks(list: Part, place: Place): Block[] {
  const items = partsIn(list).map(({ children, detail }) =>
    detail === undefined
      ? { marker: "•", pieces: children }
      : { marker: textOf(children.slice(0, 1)).trim(), pieces: children.slice(1) },
  );
  const markerEms = items.reduce((most, { marker }) => Math.max(most, widthsOf(marker).whole), 0) + 1;
  if (place.ems - markerEms < NARROWEST_LINE_EMS)
    return items.flatMap(({ marker, pieces }) => toBlocks([`${marker} `, ...pieces], place));
  return [
    {
      kind: "list",
      isRightToLeft: runsRightToLeft(list.children),
      items: items.map(({ marker, pieces }) => ({ marker, blocks: toBlocks(pieces, narrowed(place, markerEms)) })),
    },
  ];
}

function rowsAsLists([header = [], ...rows]: Part[][], place: Place): Block[] {
  return rows.flatMap((cells): Block[] => [
    { kind: "rule" },
    ...cells.map(({ children }, index) => {
      const label: Part = { kind: "strong", children: header[index]?.children ?? [] };
      return { ...toParagraph([label, "\t", ...children], place), isJoined: true };
    }),
  ]);
}

function tableBlocks(table: Part, place: Place): Block[] {
  const rows = partsIn(table).flatMap(partsIn).map(partsIn);
  const count = rows.reduce((most, { length }) => Math.max(most, length), 0);
  if (count > Math.min(MOST_COLUMNS, place.ems / 3)) return rowsAsLists(rows, place);
  const texts = Array.from({ length: count }, (_, index) => rows.map((cells) => textOf(cells[index]?.children ?? [])));
  const widths = columnWidths(texts, place.ems - count * CELL_PADDING_EMS);
  const cellsOf = (cells: Part[]): Paragraph[] =>
    widths.map((ems, index) => ({
      ...toParagraph(cells[index]?.children ?? [], { ...place, ems }),
      align: ALIGNMENTS[cells[index]?.detail ?? ""],
    }));
  const linesOf = (text: string, ems: number): number => text.split("\n").length + widthsOf(text).whole / ems;
  return [
    {
      kind: "table",
      isRightToLeft: runsRightToLeft(table.children),
      columns: widths.map((ems) => ems + CELL_PADDING_EMS),
      rows: rows.map(cellsOf),
      repeatsHeader: widths.every((ems, index) => linesOf(texts[index]?.[0] ?? "", ems) <= MOST_REPEATED_LINES),
    },
  ];
}

/** The parser has at most six levels, and the first two are set larger. */
function headingOf({ children, detail = "h1" }: Part, place: Place): Paragraph {
  return { ...toParagraph(children, { ...place, ems: place.ems * 0.55 }), level: Number(detail.slice(1)) };
}

function blocksOf(part: Part, place: Place): Block[] {
  switch (part.kind) {
    case "hr":
      return [{ kind: "rule" }];
    case "heading":
      return [headingOf(part, place)];
    case "source":
    case "codeBlock": {
      const source = textOf(part.children).replace(/^\n/, "");
      return [{ ...toParagraph([source], { ...place, ems: place.ems * SOURCE_WIDTH }), isSource: true }];
    }
    case "ul":
    case "ol":
      return listBlocks(part, place);
    case "table":
      return tableBlocks(part, place);
    case "blockquote":
      return indented(part, QUOTATION_EMS, place, (inner) => toBlocks(part.children, inner));
    case "p":
      return indented(part, indentOf(part, place), place, (inner) => [
        { ...toParagraph(part.children, inner), isJoined: part.isJoined },
      ]);
    default:
      return indented(part, indentOf(part, place), place, (inner) => toBlocks(part.children, inner));
  }
}

/** Pieces that stand within a line, as in a list's item, are gathered into paragraphs. */
export function toBlocks(pieces: Piece[], place: Place): Block[] {
  const groups: (Part | Piece[])[] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    if (isPart(piece) && piece.kind !== "br" && standsAlone(piece)) groups.push(piece);
    else if (Array.isArray(last)) last.push(piece);
    else groups.push([piece]);
  }
  return groups.flatMap((group) => (Array.isArray(group) ? [toParagraph(group, place)] : blocksOf(group, place)));
}
