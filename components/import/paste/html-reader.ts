import type { Block, Cell, Paragraph, Row } from "@/server/contracts/blocks/blocks.types";
import { pointsIn, POINTS_PER_COLUMN } from "@/server/contracts/blocks/lengths";
import type { Losses } from "@/server/contracts/blocks/losses";
import { drawnIn, labelOfBullet } from "@/server/contracts/blocks/symbol-fonts";
import { lookOf, marginOf, type Declarations, type PastedLook } from "./css";
import { depthOf, openList, type ItemLabels, type OpenList } from "./html-lists";
import { isLeftOut, noteLabelOf } from "./left-out";

const BLOCK_TAGS =
  /^(?:p|div|h[1-6]|li|ol|ul|dl|dt|dd|blockquote|pre|section|article|header|footer|figure|caption|center)$/;
const POINTS_PER_LEVEL = 36;

/** What an element passes on to all that is inside it. */
interface Around extends Pick<Paragraph, "headingLevel" | "role"> {
  look: PastedLook;
  /** In points. `firstLine` is counted from `margin`. */
  margin: number;
  firstLine: number;
  list?: OpenList;
}

function headingLevelOf(element: Element): number | undefined {
  if (element.classList.contains("MsoTitle")) return 1;
  const byRole = element.getAttribute("role") === "heading" ? element.getAttribute("aria-level") : undefined;
  return Number(/^h([1-6])$/.exec(element.localName)?.[1] ?? byRole) || undefined;
}

/** Reads the HTML that a word processor puts on the clipboard. */
export class HtmlReader {
  private blocks: Block[] = [];
  private paragraph: Paragraph | undefined;
  /** The number or bullet that waits for its paragraph's first words. */
  private label: string | undefined;

  constructor(
    private readonly stylesOf: (element: Element) => Declarations,
    private readonly items: ItemLabels,
    private readonly losses: Losses,
  ) {}

  read(container: Element, look: PastedLook = {}): Block[] {
    const outer = this.blocks;
    const blocks = (this.blocks = []);
    this.readChildren(container, { look, margin: 0, firstLine: 0 });
    this.blocks = outer;
    this.paragraph = undefined;
    return blocks;
  }

  private add(text: string, { look, margin, firstLine, headingLevel, role }: Around): void {
    if (!this.paragraph) {
      const { label } = this;
      const indent = (margin + (label ? firstLine : Math.min(0, firstLine))) / POINTS_PER_COLUMN;
      this.blocks.push((this.paragraph = { kind: "paragraph", spans: [], label, indent, headingLevel, role }));
      this.label = undefined;
    }
    this.paragraph.spans.push({ ...look, text });
  }

  private readText(written: string, around: Around): void {
    const { keepsSpace, font } = around.look;
    const followsSpace = /^$|[ \n]$/.test(this.paragraph?.spans.at(-1)?.text ?? "");
    const text = keepsSpace ? written : written.replace(/[ \t\r\n]+/g, " ").replace(/^ /, followsSpace ? "" : " ");
    // Programs use no-break spaces to keep a row of spaces, so only one between two words is meant.
    if (text && (this.paragraph ?? text.trim()))
      this.add(drawnIn(font, text.replace(/\u00A0(?!\S)|(?<!\S)\u00A0/g, " ")), around);
  }

  private readChildren(element: Element, around: Around): void {
    for (const node of element.childNodes) {
      if (node instanceof Text) this.readText(node.data, around);
      else if (node instanceof Element) this.readElement(node, around);
    }
  }

  private readElement(element: Element, outer: Around): void {
    const css = this.stylesOf(element);
    if (isLeftOut(element, css, this.losses)) return;
    const around = { ...outer, look: lookOf(element, css, outer.look) };
    const { localName } = element;
    const href = (localName === "a" && element.getAttribute("href")) || "";
    const noteLabel = noteLabelOf(href, element.textContent);
    if (/^(?:https?:\/\/|mailto:)/i.test(href) && !noteLabel) around.look.link = href;

    if (noteLabel) this.add(noteLabel, { ...outer, look: {} });
    else if (css["mso-list"] === "ignore") this.label = this.writtenLabelOf(element, around.look);
    else if (css["mso-tab-count"]) this.add("\t", around);
    else if (localName === "br") this.add("\n", around);
    else if (localName === "input") this.readInput(element, around);
    else if (localName === "table" || localName === "hr") this.readTable(element, around);
    else if (BLOCK_TAGS.test(localName)) this.readBlock(element, css, around);
    else this.readChildren(element, around);
  }

  /** Word writes out each number and bullet, for programs that do not know its lists. */
  private writtenLabelOf(element: Element, { font }: PastedLook): string {
    const text = drawnIn(font, element.textContent.replace(/\s+/g, " ").trim());
    return /^[\dA-Za-np-z\p{Lo}\p{No}]$/u.test(text) ? text : labelOfBullet(text || "•");
  }

  private readInput(input: Element, around: Around): void {
    const box = input.hasAttribute("checked") ? "☒" : "☐";
    const type = input.getAttribute("type") ?? "text";
    if (type !== "hidden")
      this.add(["checkbox", "radio"].includes(type) ? box : (input.getAttribute("value") ?? ""), around);
  }

  private readBlock(element: Element, css: Declarations, outer: Around): void {
    const { localName } = element;
    const around = { ...outer, headingLevel: headingLevelOf(element) ?? outer.headingLevel };
    if (localName === "ol" || localName === "ul") around.list = openList(element, css, outer.list);
    else if (localName === "li" && outer.list) {
      this.label = this.items.next(element, css, outer.list);
      around.margin = (depthOf(element, outer.list) - 1) * POINTS_PER_LEVEL;
    } else if (!outer.list) {
      around.margin += marginOf(css);
      around.firstLine = pointsIn(css["text-indent"]) ?? outer.firstLine;
    }
    if (localName === "blockquote") around.role = "quote";
    if (localName === "pre") around.role = "code";
    this.paragraph = undefined;
    this.readChildren(element, around);
    // A clause that was left empty still shows its number.
    if (this.label) this.add("", around);
    this.paragraph = undefined;
    this.losses.endParagraph();
  }

  private readTable(table: Element, around: Around): void {
    if (this.label) this.add("", around);
    this.paragraph = undefined;
    if (!(table instanceof HTMLTableElement)) return void this.blocks.push({ kind: "rule" });
    if (table.caption) this.readElement(table.caption, around);
    /** For each column, the first row that no merged cell from above reaches into. */
    const freeFrom: number[] = [];
    const rows = Array.from(table.rows, (row, index): Row => {
      let next = 0;
      const cells = Array.from(row.cells, (cell): Cell => {
        while ((freeFrom[next] ?? 0) > index) next++;
        const column = next;
        for (; next < column + cell.colSpan; next++) freeFrom[next] = index + cell.rowSpan;
        return { column, blocks: this.read(cell, lookOf(cell, this.stylesOf(cell), around.look)) };
      });
      return { cells, isHeader: Array.from(row.cells).every(({ localName }) => localName === "th") };
    });
    this.blocks.push({ kind: "table", rows });
  }
}
