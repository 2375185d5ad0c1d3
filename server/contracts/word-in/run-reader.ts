import type { Span } from "../blocks/blocks.types";
import { drawnIn, UNKNOWN_SYMBOL } from "../blocks/symbol-fonts";
import type { Counters } from "./counters";
import { noteDrawing } from "./drawings";
import { equationText } from "./equations";
import { checkBox, drawField, linkOfField, type Field } from "./fields";
import { MAX_CHARACTERS, MAX_DEPTH, tooComplex } from "./limits";
import type { Reading } from "./reading";
import type { RunLook } from "./styles";
import type { Part } from "./word-package";
import { child, descendants, flagOf, type XmlElement } from "./xml";

/** The paragraph whose runs are being read. */
export interface OpenParagraph {
  spans: Span[];
  textBoxes: XmlElement[];
  style: string | undefined;
  headingLevel: number | undefined;
  /** The level of its own number. */
  level: number | undefined;
  /** Its tabs are drawn as a line to write on. */
  hasRuledTabs: boolean;
}

interface Within {
  paragraph: OpenParagraph;
  link?: string;
  /** A link within the file, as in a table of contents. Its underlining stresses nothing. */
  isJump?: boolean;
  isInserted?: boolean;
}

const CHARACTERS = new Map([
  ["tab", "\t"],
  ["ptab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "\u2011"],
]);
const WEB_ADDRESS = /^(?:https?:\/\/|mailto:).{1,2000}$/i;

export const removedWords = (element: XmlElement): string =>
  ["t", "delText"].includes(element.name)
    ? element.text
    : element.children.map(removedWords).join("") + (element.name === "p" || CHARACTERS.has(element.name) ? " " : "");

/** Reads what stands inside paragraphs. It keeps the open fields, because a field may run over several paragraphs. */
export class RunReader {
  private readonly fields: Field[] = [];
  private wordsInCode = "";

  constructor(
    private readonly reading: Reading,
    private readonly part: Part,
    private readonly counters: Counters,
  ) {}

  read(element: XmlElement, within: Within): void {
    const { losses, styles } = this.reading;
    const readChildren = (inner = within): void => element.children.forEach((each) => this.read(each, inner));
    const plain = (): RunLook => styles.lookOf(undefined, within.paragraph.style);
    switch (element.name) {
      case "r": {
        const properties = child(element, "rPr");
        if (child(properties, "rPrChange")) losses.note("trackedChange");
        const look = styles.lookOf(properties, within.paragraph.style);
        if (within.isJump) look.isUnderlined = false;
        return element.children.forEach((each) => this.readInRun(each, look, within));
      }
      case "del":
      case "moveFrom":
        losses.note("trackedChange");
        losses.noteRun("deleted", true, removedWords(element));
        for (const name of ["commentRangeStart", "commentRangeEnd", "commentReference"])
          descendants(element, name).forEach((each) => this.anchor(each));
        return;
      case "ins":
      case "moveTo":
        losses.note("trackedChange");
        return readChildren({ ...within, isInserted: true });
      case "hyperlink": {
        const { "r:id": id = "", anchor } = element.attributes;
        const address = this.part.relationships.get(id)?.target;
        const link = this.checked(address && address + (anchor ? `#${anchor}` : ""));
        return readChildren({ ...within, link, isJump: !address });
      }
      case "fldSimple":
        this.begin(element.attributes.instr ?? "", child(element, "ffData"));
        this.separate();
        readChildren();
        return this.end(plain(), within);
      case "sdt": {
        const box = child(child(element, "sdtPr"), "x:checkbox");
        const isDrawnOnly = box && removedWords(element).trim().length <= 1;
        return isDrawnOnly ? this.show(checkBox(flagOf(box, "x:checked")), plain(), within) : readChildren();
      }
      case "m:oMath":
        losses.note("equation", equationText(element));
        return this.show(equationText(element), plain(), within);
      case "m:oMathPara":
        return descendants(element, "m:oMath").forEach((each) => {
          this.read(each, within);
          this.show("\n", plain(), within);
        });
      case "subDoc":
      case "altChunk":
        return losses.note("object");
      default:
        if (element.name.startsWith("comment")) this.anchor(element);
        else if (!element.name.endsWith("Pr")) readChildren();
    }
  }

  private readInRun(element: XmlElement, look: RunLook, within: Within): void {
    const { name, attributes } = element;
    const character = CHARACTERS.get(name);
    if (character) {
      const isRuled = within.paragraph.hasRuledTabs && character === "\t";
      return this.show(character, isRuled ? { ...look, isUnderlined: true } : look, within);
    }
    switch (name) {
      case "t":
        return this.show(drawnIn(look.font, element.text.replace(/\r\n?|\n/g, " ")), look, within);
      case "sym":
        return this.show(
          drawnIn(attributes.font, String.fromCharCode(parseInt(attributes.char ?? "", 16) || 0xfffd)),
          look,
          within,
        );
      case "instrText": {
        const field = this.fields.at(-1);
        if (field && !field.isInResult) field.code += element.text;
        return;
      }
      case "fldChar":
        if (attributes.fldCharType === "begin") this.begin("", child(element, "ffData"));
        else if (attributes.fldCharType === "separate") this.separate();
        else this.end(look, within);
        return;
      case "footnoteReference":
      case "endnoteReference":
        return look.isHidden
          ? undefined
          : this.show(this.reading.notes.refer(element), { ...look, script: undefined }, within);
      case "ruby":
        child(element, "rubyBase")?.children.forEach((each) => this.read(each, within));
        return this.show(`(${descendants(element, "rt").map(removedWords).join("")})`, look, within);
      case "commentReference":
        return this.anchor(element);
      case "drawing":
      case "pict":
      case "object":
      case "contentPart":
        for (const box of noteDrawing(element, this.reading.losses)) {
          if (look.isHidden) this.reading.losses.note("hidden", removedWords(box));
          else within.paragraph.textBoxes.push(box);
        }
    }
  }

  private show(text: string, look: RunLook, { paragraph, link, isInserted = false }: Within): void {
    const { losses, tally } = this.reading;
    if (!text) return;
    if (this.fields.some(({ isInResult }) => !isInResult)) return void (this.wordsInCode += text);
    for (const field of this.fields) field.hasShown = true;
    losses.noteRun("hidden", look.isHidden, text);
    if (look.isHidden) return;
    const address = link ?? this.fields.findLast((field) => field.link)?.link;
    tally.characters += text.length + (paragraph.spans.at(-1)?.link === address ? 0 : (address?.length ?? 0));
    if (tally.characters > MAX_CHARACTERS) throw tooComplex(`has more than ${MAX_CHARACTERS} characters`);
    losses.noteRun("inserted", isInserted, text);
    losses.noteRun("deleted", false, text);
    losses.noteRun("capitals", look.isInCapitals && text !== text.toUpperCase(), text);
    if (look.isUnderlined && !address && text.trim()) losses.note("underline");
    if (text.includes(UNKNOWN_SYMBOL)) losses.note("symbol");
    paragraph.spans.push({ ...look, text, link: address, id: tally.spans++ });
  }

  private checked(address: string | undefined): string | undefined {
    if (!address || WEB_ADDRESS.test(address)) return address;
    if (!address.startsWith("#")) this.reading.losses.note("link", address);
    return undefined;
  }

  private anchor({ name, attributes: { id = "" } }: XmlElement): void {
    const { anchors, tally } = this.reading;
    const anchor = anchors.get(id) ?? { from: tally.spans };
    if (name !== "commentRangeStart") anchor.to ??= tally.spans;
    anchors.set(id, anchor);
  }

  private begin(code: string, form: XmlElement | undefined): void {
    if (this.fields.length === 0) this.wordsInCode = "";
    if (this.fields.push({ code, form, isInResult: false, hasShown: false }) > MAX_DEPTH)
      throw tooComplex(`nests its fields more than ${MAX_DEPTH} deep`);
  }

  private separate(): void {
    const field = this.fields.at(-1);
    if (field && !field.isInResult)
      Object.assign(field, { isInResult: true, link: this.checked(linkOfField(field.code)) });
  }

  private end(look: RunLook, within: Within): void {
    const field = this.fields.pop();
    if (!field) return;
    const { headingLevel, level: levelBefore } = within.paragraph;
    const drawn = drawField(field, { ...this.reading, counters: this.counters, headingLevel, levelBefore });
    if (!field.hasShown) this.show(drawn, look, within);
  }

  finish(): void {
    const isUnended = this.fields.splice(0).some(({ isInResult }) => !isInResult);
    if (isUnended && this.wordsInCode) this.reading.losses.note("brokenField", this.wordsInCode);
  }
}
