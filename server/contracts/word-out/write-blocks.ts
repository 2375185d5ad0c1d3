import {
  Bookmark,
  Paragraph,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  WidthType,
  type FileChild,
  type IParagraphPropertiesOptionsBase,
  type ParagraphChild,
} from "docx";
import { styleBookmark } from "../word-in/restore-styles";
import type { Layout } from "./lay-out";
import { BULLET_LEVELS, BULLETS, TEXT_WIDTH, THIN_LINE } from "./styles";
import type { Change, TrackedBlock, TrackedPassage } from "./track-changes";
import { writeRuns, type Writing } from "./write-runs";

const BORDERS = Object.fromEntries(
  ["top", "bottom", "left", "right", "insideHorizontal", "insideVertical"].map((side) => [side, THIN_LINE]),
);

function propertiesOf(layout: Layout): IParagraphPropertiesOptionsBase {
  const { style, indent, hanging, bulletLevel, alignment, rightToLeft } = layout;
  const isBullet = bulletLevel !== undefined;
  return {
    style,
    alignment,
    bidirectional: rightToLeft,
    indent: indent > 0 ? { left: indent, hanging } : undefined,
    numbering: isBullet ? { reference: BULLETS, level: Math.min(bulletLevel, BULLET_LEVELS - 1) } : undefined,
  };
}

const trackedAs = (change: Change | undefined, writing: Writing): object | undefined =>
  change && { [change.kind]: writing.revision(change) };

function bookmarkOf({ style = "Normal" }: Layout, number: number): ParagraphChild[] {
  return style.startsWith("Table") ? [] : [new Bookmark({ id: styleBookmark(style, number), children: [] })];
}

function paragraphOf(passage: TrackedPassage, change: Change | undefined, writing: Writing): Paragraph {
  const { layout, former } = passage;
  return new Paragraph({
    ...propertiesOf(layout),
    // These are the properties of the paragraph's mark, which goes or stays with a whole paragraph.
    run: trackedAs(change, writing),
    revision: former && { ...propertiesOf(former.layout), ...writing.revision(former) },
    children: [...bookmarkOf(layout, writing.nextId()), ...writeRuns(passage, writing)],
  });
}

/** A column has room for its longest word, and grows more slowly than its longest cell. Both are in characters. */
function shareOf(cells: (TrackedPassage | undefined)[]): number {
  let share = 6;
  for (const cell of cells) {
    const text = cell?.words.map((word) => word.text).join("") ?? "";
    const longestWord = text.split(/\s+/).reduce((longest, word) => Math.max(longest, word.length), 0);
    share = Math.max(share, Math.min(24, longestWord + 5), Math.min(60, 3 * Math.sqrt(text.length)));
  }
  return share;
}

function columnWidths(rows: TrackedBlock[], columns: number): number[] {
  const shares = Array.from({ length: columns }, (_, column) => shareOf(rows.map(({ passages }) => passages[column])));
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => Math.floor((TEXT_WIDTH * share) / total));
}

function tableOf(rows: TrackedBlock[], columns: number, writing: Writing): Table {
  const widths = columnWidths(rows, columns);
  return new Table({
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    columnWidths: widths,
    layout: TableLayoutType.FIXED,
    borders: BORDERS,
    margins: { left: 100, right: 100 },
    rows: rows.map(({ kind, passages, change }) => {
      const children = passages.map((cell, column) => {
        const width = { size: widths[column] ?? 0, type: WidthType.DXA };
        return new TableCell({ width, children: [paragraphOf(cell, change, writing)] });
      });
      return new TableRow({ tableHeader: kind === "header" || undefined, ...trackedAs(change, writing), children });
    }),
  });
}

/** Zero for a paragraph. */
const columnsOf = (block?: TrackedBlock): number => (block && block.kind !== "paragraph" ? block.passages.length : 0);

export function writeBlocks(blocks: TrackedBlock[], writing: Writing): FileChild[] {
  const children: FileChild[] = [];
  let rows: TrackedBlock[] = [];
  for (const [at, block] of blocks.entries()) {
    const [columns, next] = [columnsOf(block), blocks[at + 1]];
    if (columns === 0) children.push(...block.passages.map((each) => paragraphOf(each, block.change, writing)));
    else if (rows.push(block) && columnsOf(next) !== columns) {
      // Word joins two tables that touch, and sets the next paragraph hard against a table. So an empty one follows.
      const isWhole = next && rows.every(({ change }) => change?.kind === block.change?.kind);
      const run = trackedAs(isWhole ? block.change : undefined, writing);
      children.push(tableOf(rows, columns, writing), new Paragraph({ spacing: { after: 0, line: 160 }, run }));
      rows = [];
    }
  }
  // Word cannot remove a file's last paragraph, so that one is never a tracked change.
  const last = blocks.at(-1);
  return last?.change && columnsOf(last) === 0 ? [...children, new Paragraph({})] : children;
}
