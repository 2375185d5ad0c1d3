import { paragraphsOf, wordsOf, type Block, type Cell, type Row, type Table } from "./blocks.types";
import { joinLetters, plainLetters, type Letters } from "./letters";
import { writeInline } from "./write-inline";
import { indentOf, isAllBold, labelledLetters } from "./write-paragraph";
import { joinWritten, type Written } from "./written";

/** Word's own limit. */
const MOST_COLUMNS = 63;
const LONGEST_HEADER = 100;
const LONGEST_SUBHEADING = 200;

const spansOf = ({ blocks }: Cell) => paragraphsOf(blocks).flatMap(({ spans }) => spans);
const lengthOf = (cell: Cell): number => wordsOf(spansOf(cell)).trim().length;
const hasWords = ({ blocks }: Cell): boolean => paragraphsOf(blocks).some((each) => labelledLetters(each).text);
const blocksOf = ({ cells }: Row): Block[] => cells.flatMap(({ blocks }) => blocks);
const columnsOf = (rows: Row[]): number[] =>
  [...new Set(rows.flatMap(({ cells }) => cells.map(({ column }) => column)))].sort((one, other) => one - other);

/**
 * Takes out of a table what only uses it for layout: a frame around text or other tables, a title above the columns,
 * and long text across all of them. Markdown has no merged cells, and would squeeze those into the first column.
 */
export function withoutLayout(block: Block): Block[] {
  if (block.kind !== "table") return [block];
  const rows = block.rows.filter(({ cells }) => cells.some(hasWords));
  const framesTables = rows.length === 1 && rows.flatMap(blocksOf).some(({ kind }) => kind === "table");
  if (framesTables || columnsOf(rows).length > MOST_COLUMNS) return rows.flatMap(blocksOf).flatMap(withoutLayout);
  const parts: Block[][] = [];
  let table: Table | undefined;
  for (const row of rows) {
    const [only, second] = row.cells;
    if (only && !second && (!table || lengthOf(only) > LONGEST_SUBHEADING)) {
      parts.push(only.blocks.flatMap(withoutLayout));
      table = undefined;
    } else if (table) table.rows.push(row);
    else parts.push([(table = { kind: "table", rows: [row] })]);
  }
  return parts.flat();
}

/** A cell has a line for each paragraph, and for each row of a table inside it. */
function lettersOfCell({ blocks }: Cell): Letters {
  const lines = blocks.flatMap((block) => {
    if (block.kind === "paragraph") return { letters: labelledLetters(block), indent: indentOf(block) };
    const rows = block.kind === "table" ? block.rows.map(({ cells }) => cells.map(lettersOfCell)) : [];
    const filled = rows.filter((cells) => cells.some(({ text }) => text));
    return filled.map((cells) => ({ letters: joinLetters(cells, " | "), indent: 0 }));
  });
  const filled = lines.filter(({ letters }) => letters.text);
  const margin = filled[0]?.indent ?? 0;
  const indented = filled.map(({ letters, indent }) =>
    indent > margin ? joinLetters([plainLetters(" ".repeat(indent - margin)), letters]) : letters,
  );
  return joinLetters(indented, "\n");
}

/** A list of names and values, as on a cover page, has no header, although Markdown always wants one. */
function hasHeader([first, second]: Row[]): boolean {
  if (!first || !second) return false;
  if (first.isHeader) return true;
  const cells = first.cells.filter(hasWords);
  const bold = cells.map((cell) => isAllBold(spansOf(cell).slice(0, 1)));
  const isNameAndValue = bold[0] && bold.includes(false);
  const isNumbered = paragraphsOf(blocksOf(first)).some(({ label }) => label);
  const endsInColon = cells.some((cell) => wordsOf(spansOf(cell)).trimEnd().endsWith(":"));
  if (cells.some((cell) => lengthOf(cell) > LONGEST_HEADER) || isNameAndValue || isNumbered) return false;
  if (bold.includes(false)) return !endsInColon;
  return !isAllBold(second.cells.flatMap(spansOf)) || second.cells.filter(hasWords).length < 2;
}

/** A merged cell's words stand in its first row and column, and the rest of it is empty. */
export function writeTable({ rows }: Table): Written {
  const columns = columnsOf(rows);
  const line = (cells: (Written | string)[]): Written => joinWritten(["| ", joinWritten(cells, " | "), " |"]);
  const writeRow = ({ cells }: Row, withoutBold: boolean): Written =>
    line(
      columns.map((column) => {
        const cell = cells.find((each) => each.column === column);
        return cell ? writeInline(lettersOfCell(cell), { inCell: true, withoutBold }) : "";
      }),
    );
  const headers = hasHeader(rows) ? 1 : 0;
  const header = writeRow((headers && rows[0]) || { cells: [] }, true);
  const body = rows.slice(headers).map((row) => writeRow(row, false));
  return joinWritten([header, line(columns.map(() => "---")), ...body], "\n");
}
