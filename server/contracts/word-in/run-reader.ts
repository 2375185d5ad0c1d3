import type { Span } from "../blocks/blocks.types";
import { drawnIn, UNKNOWN_SYMBOL } from "../blocks/symbol-fonts";
import type { Counters } from "./counters";
import { noteDrawing } from "./drawings";
import { equationText } from "./equations";
import { checkBox, drawField, linkOfField } from "./fields";
import { MAX_CHARACTERS, tooComplex } from "./limits";
import { OpenFields } from "./open-fields";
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
const DRAWINGS = ["drawing", "pict", "object", "contentPart"];
const WEB_ADDRESS = /^(?:https?:\/\/|mailto:).{1,2000}$/i;

export const removedWords = (element: XmlElement): string =>
  ["t", "delText"].includes(element.name)
    ? element.text
    : element.children.map(removedWords).join("") + (element.name === "p" || CHARACTERS.has(element.name) ? " " : "");

/** Reads what stands inside paragraphs. */
export class RunReader {
  private readonly fields = new OpenFields();

  constructor(
    private readonly reading: Reading,
    private readonly part: Part,
    private readonly counters: Counters,
  ) {}

  read(element: XmlElement, within: Within): void {
    const { losses, styles } = this.reading;
    const { name, attributes } = element;
    const readChildren = (inner = within): void => element.children.forEach((each) => this.read(each, inner));
    const plain = (): RunLook => styles.lookOf(undefined, within.paragraph.style);
    const box = name === "sdt" && child(child(element, "sdtPr"), "x:checkbox");
    if (name === "r") this.readRun(element, within);
    else if (name === "del" || name === "moveFrom") this.noteDeletion(element);
    else if (name === "ins" || name === "moveTo") {
      losses.note("trackedChange");
      readChildren({ ...within, isInserted: true });
    } else if (name === "hyperlink") {
      const address = this.part.relationships.get(attributes["r:id"] ?? "")?.target;
      const link = this.checked(address && address + (attributes.anchor ? `#${attributes.anchor}` : ""));
      readChildren({ ...within, link, isJump: !address });
    } else if (name === "fldSimple") {
      this.fields.begin(attributes.instr ?? "", child(element, "ffData"));
      this.beginResult();
      readChildren();
      this.endField(plain(), within);
    } else if (box && removedWords(element).trim().length <= 1) {
      this.show(checkBox(flagOf(box, "x:checked")), plain(), within);
    } else if (name === "m:oMath") {
      losses.note("equation", equationText(element));
      this.show(equationText(element), plain(), within);
    } else if (name === "m:oMathPara") {
      for (const each of descendants(element, "m:oMath")) {
        this.read(each, within);
        this.show("\n", plain(), within);
      }
    } else if (name === "subDoc" || name === "altChunk") losses.note("object");
    else if (name.startsWith("comment")) this.anchor(element);
    else if (!name.endsWith("Pr")) readChildren();
  }

  private noteDeletion(element: XmlElement): void {
    this.reading.losses.note("trackedChange");
    this.reading.losses.noteRun("deleted", true, removedWords(element));
    for (const name of ["commentRangeStart", "commentRangeEnd", "commentReference"])
      descendants(element, name).forEach((each) => this.anchor(each));
  }

  private readRun(run: XmlElement, within: Within): void {
    const properties = child(run, "rPr");
    if (child(properties, "rPrChange")) this.reading.losses.note("trackedChange");
    const look = this.reading.styles.lookOf(properties, within.paragraph.style);
    if (within.isJump) look.isUnderlined = false;
    for (const each of run.children) this.readInRun(each, look, within);
  }

  private readInRun(element: XmlElement, look: RunLook, within: Within): void {
    const { losses, notes } = this.reading;
    const { name, attributes } = element;
    const character = CHARACTERS.get(name);
    if (character) {
      const isRuled = within.paragraph.hasRuledTabs && character === "\t";
      this.show(character, isRuled ? { ...look, isUnderlined: true } : look, within);
    } else if (name === "t") this.show(drawnIn(look.font, element.text.replace(/\r\n?|\n/g, " ")), look, within);
    else if (name === "sym") {
      const code = parseInt(attributes.char ?? "", 16) || 0xfffd;
      this.show(drawnIn(attributes.font, String.fromCharCode(code)), look, within);
    } else if (name === "instrText") this.fields.addCode(element.text);
    else if (name === "fldChar") {
      if (attributes.fldCharType === "begin") this.fields.begin("", child(element, "ffData"));
      else if (attributes.fldCharType === "separate") this.beginResult();
      else this.endField(look, within);
    } else if (name === "footnoteReference" || name === "endnoteReference") {
      if (look.isHidden) losses.note("hidden");
      else this.show(notes.refer(element), { ...look, script: undefined }, within);
    } else if (name === "ruby") {
      child(element, "rubyBase")?.children.forEach((each) => this.read(each, within));
      this.show(`(${descendants(element, "rt").map(removedWords).join("")})`, look, within);
    } else if (name === "commentReference") this.anchor(element);
    else if (DRAWINGS.includes(name)) {
      for (const box of noteDrawing(element, losses)) {
        if (look.isHidden) losses.note("hidden", removedWords(box));
        else within.paragraph.textBoxes.push(box);
      }
    }
  }

  private show(text: string, look: RunLook, { paragraph, link, isInserted = false }: Within): void {
    const { losses, tally } = this.reading;
    if (!text || !this.fields.admit(text)) return;
    losses.noteRun("hidden", look.isHidden, text);
    if (look.isHidden) return;
    const address = link ?? this.fields.link;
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

  private beginResult(): void {
    this.fields.beginResult((code) => this.checked(linkOfField(code)));
  }

  private endField(look: RunLook, within: Within): void {
    const field = this.fields.end();
    if (!field) return;
    const { headingLevel, level: levelBefore } = within.paragraph;
    const drawn = drawField(field, { ...this.reading, counters: this.counters, headingLevel, levelBefore });
    if (!field.hasShown) this.show(drawn, look, within);
  }

  finish(): void {
    const lost = this.fields.abandon();
    if (lost) this.reading.losses.note("brokenField", lost);
  }
}
