import {
  paragraphsOf,
  wordsOf,
  type Block,
  type Cell,
  type Paragraph,
  type Row,
  type Span,
} from "../blocks/blocks.types";
import { Counters } from "./counters";
import { indentOf } from "./indents";
import { MAX_CHARACTERS, tooComplex } from "./limits";
import type { List } from "./lists";
import type { Reading } from "./reading";
import { removedWords, RunReader, type OpenParagraph } from "./run-reader";
import type { Part } from "./word-package";
import { child, childrenNamed, flagOf, integerIn, valueOf, type XmlElement } from "./xml";

/** Content controls and custom XML may stand around paragraphs, rows and cells. */
const WRAPPERS = ["sdt", "sdtContent", "customXml", "ins", "moveTo"];

const unwrapped = ({ children }: XmlElement): XmlElement[] =>
  children.flatMap((each) => (WRAPPERS.includes(each.name) && !child(each, "r") ? unwrapped(each) : each));

export const plainTextOf = (blocks: Block[]): string =>
  paragraphsOf(blocks)
    .map(({ label, spans }) => [label, wordsOf(spans)].filter(Boolean).join(" "))
    .join("\n")
    .trim();

/** Reads one of the texts that Word counts clauses in by itself: the body, the notes, the text boxes or a header. */
export class Story {
  private readonly counters: Counters;
  private readonly runs: RunReader;
  /** For each list's definition, the level of heading at each of its own levels. */
  private readonly headingLevels = new Map<object, (number | undefined)[]>();
  private textBoxes: Story | undefined;

  constructor(
    private readonly reading: Reading,
    private readonly part: Part,
  ) {
    this.counters = new Counters(reading.losses);
    this.runs = new RunReader(reading, part, this.counters);
  }

  read(container: XmlElement): Block[] {
    const blocks = this.readBlocks(container);
    this.runs.finish();
    return blocks;
  }

  private readBlocks(container: XmlElement): Block[] {
    const blocks: Block[] = [];
    /** The paragraphs whose marks are gone, so that their words run on into the next. */
    let runningOn: XmlElement[] = [];
    const endParagraph = (): void => {
      if (runningOn.length > 0) for (const block of this.readParagraph(runningOn)) blocks.push(block);
      runningOn = [];
    };
    for (const element of unwrapped(container)) {
      if (element.name === "tbl") {
        endParagraph();
        blocks.push({ kind: "table", rows: this.readRows(element) });
      } else if (!element.name.endsWith("Pr")) {
        runningOn.push(element);
        if (element.name === "p" && this.markOf(element) === "shown") endParagraph();
      }
    }
    endParagraph();
    return blocks;
  }

  /** The mark at a paragraph's end holds its number and style. A large first letter is a paragraph of its own. */
  private markOf(paragraph: XmlElement): "shown" | "deleted" | "hidden" {
    const { styles } = this.reading;
    const properties = child(paragraph, "pPr");
    const mark = child(properties, "rPr");
    const isDropCap = ["drop", "margin"].includes(child(properties, "framePr")?.attributes.dropCap ?? "");
    if (isDropCap || child(mark, "del") || child(mark, "moveFrom")) return "deleted";
    return styles.lookOf(mark, styles.styleOf(properties)).isHidden ? "hidden" : "shown";
  }

  /** A heading that a hidden mark joins to its clause keeps its number. Otherwise the last mark decides. */
  private propertiesOf(elements: XmlElement[]): XmlElement | undefined {
    const paragraphs = elements.filter(({ name }) => name === "p");
    const { styles } = this.reading;
    const isSeen = (paragraph: XmlElement): boolean =>
      childrenNamed(paragraph, "r").some(
        (run) => child(run, "t") && !styles.lookOf(child(run, "rPr"), styles.styleOf(child(paragraph, "pPr"))).isHidden,
      );
    const deciding = paragraphs.find((each) => {
      const mark = this.markOf(each);
      return mark === "shown" || (mark === "hidden" && isSeen(each));
    });
    return child(deciding, "pPr");
  }

  /** Some contracts use one heading style at every level of a list, or several at one level. So the numbers decide. */
  private levelOfNumberedHeading(ofStyle: number, { list, level }: { list: List; level: number }): number {
    const levels = this.headingLevels.get(list.definition) ?? [];
    this.headingLevels.set(list.definition, levels);
    return (levels[level] ??= Math.max(ofStyle, (levels[level - 1] ?? level) + 1));
  }

  private readParagraph(elements: XmlElement[]): Block[] {
    const { styles, lists, losses, tally } = this.reading;
    const properties = this.propertiesOf(elements);
    const place = lists.placeOf(properties);
    const layers = styles.layersOf(properties);
    // An empty paragraph that only ends a section shows no number, and takes none.
    const onlyEndsSection = child(properties, "sectPr") && !elements.some((each) => removedWords(each).trim());
    const label = place && !onlyEndsSection ? this.counters.next(place.list, place.level) : undefined;
    tally.characters += label?.length ?? 0;
    if (tally.characters > MAX_CHARACTERS) throw tooComplex(`has more than ${MAX_CHARACTERS} characters`);
    const purpose = styles.purposeOf(properties);
    if (purpose.headingLevel && place) purpose.headingLevel = this.levelOfNumberedHeading(purpose.headingLevel, place);
    const tabs = layers.flatMap((layer) => child(layer, "tabs")?.children ?? []);
    const hasRuledTabs = tabs.some(({ attributes }) => attributes.leader === "underscore");
    const [spans, textBoxes]: [Span[], XmlElement[]] = [[], []];
    for (const element of elements) {
      const own = child(element, "pPr");
      const mark = child(own, "rPr");
      const changesMark = ["ins", "del"].some((name) => child(mark, name) && !child(element, name));
      if (changesMark || child(own, "pPrChange")) losses.note("trackedChange");
      const { headingLevel } = purpose;
      const paragraph: OpenParagraph = {
        spans,
        textBoxes,
        style: styles.styleOf(own),
        headingLevel,
        level: place?.level,
        hasRuledTabs,
      };
      this.runs.read(element, { paragraph });
    }
    losses.endParagraph();
    if (place) layers.splice(place.layer, 0, place.list.levels[place.level]?.paragraphProperties);
    const paragraph: Paragraph = {
      kind: "paragraph",
      spans,
      label,
      indent: indentOf(layers, Boolean(label)),
      ...purpose,
    };
    return [paragraph, ...textBoxes.flatMap((box) => this.readTextBox(box))];
  }

  private readTextBox(box: XmlElement): Block[] {
    const blocks = (this.textBoxes ??= new Story(this.reading, this.part)).read(box);
    const words = plainTextOf(blocks);
    this.reading.losses.note(words ? "textBox" : "picture", words);
    return blocks;
  }

  /** Notes a row or cell that a tracked change has deleted. */
  private isGone(element: XmlElement, properties: XmlElement | undefined): boolean {
    const { losses } = this.reading;
    const isDeleted = Boolean(child(properties, "del") ?? child(properties, "cellDel"));
    if (isDeleted || child(properties, "ins")) losses.note("trackedChange");
    if (isDeleted) losses.note("deleted", removedWords(element));
    return isDeleted;
  }

  private readRows(table: XmlElement): Row[] {
    const named = (parent: XmlElement, name: string): XmlElement[] =>
      unwrapped(parent).filter((each) => each.name === name && !this.isGone(each, child(each, `${name}Pr`)));
    return named(table, "tr").map((row) => {
      const properties = child(row, "trPr");
      let next = Math.max(0, integerIn(valueOf(properties, "gridBefore")) ?? 0);
      const cells = named(row, "tc").map((cell): Cell => {
        const column = next;
        next += Math.max(1, integerIn(valueOf(child(cell, "tcPr"), "gridSpan")) ?? 1);
        return { column, blocks: this.readBlocks(cell) };
      });
      return { cells, isHeader: flagOf(properties, "tblHeader") };
    });
  }
}
