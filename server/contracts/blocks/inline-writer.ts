import { canBeStressed } from "../../platform/markdown/delimiters";
import type { Letters } from "./letters";
import { BOLD, CODE, ITALIC, marksOf, STRUCK, type Way } from "./marks";
import type { Place } from "./written";

const ALL_MARKS = BOLD | ITALIC | STRUCK | CODE;
/** Markdown takes the brackets off `<ann@example.com>`. Of two pairs, it leaves one. */
const IN_ANGLE_BRACKETS = /<(?:(?:https?:\/\/|mailto:)[^\s<>]*|[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d.-]*[a-z\d])>/gi;
/** Stress cannot begin with these. */
const LEADING_SIGNS = /^(?:["']?[\s)\],;”])*/;

const bare = (address: string): string => address.replace(/^(?:https?:\/\/|mailto:)|\/$/gi, "").toLowerCase();
const encoded = (address: string): string =>
  address.replace(/[()]/g, (mark) => (mark === "(" ? "%28" : "%29")).replace(/[\s<>|\\`]/g, encodeURIComponent);

/** Writes one paragraph or cell in one way, and notes what a reader should then see. */
export class InlineWriter {
  text = "";
  shown = "";
  struck = "";
  readonly places: Place[] = [];
  private readonly marks: Uint8Array;
  private readonly doubled = new Set<number>();

  constructor(
    private readonly letters: Letters,
    private readonly way: Way,
    private readonly inCell: boolean,
  ) {
    this.marks = marksOf(letters, way);
    for (const { 0: found, index } of letters.text.matchAll(IN_ANGLE_BRACKETS)) {
      const marks = this.marks.subarray(index, index + found.length);
      if (marks.every((each) => each === marks[0] && each < CODE))
        this.doubled.add(index).add(index + found.length - 1);
    }
    const linkAt = (at: number): string | undefined =>
      letters.text[at] === "\n" ? undefined : letters.spans[at]?.link;
    for (let start = 0, end = 0; start < letters.text.length; start = end) {
      end = this.endOf(start, letters.text.length, (at) => linkAt(at) === linkAt(start));
      this.writeLink(start, end, linkAt(start));
    }
  }

  private endOf(start: number, limit: number, goesOn: (at: number) => boolean): number {
    let end = start;
    while (end < limit && goesOn(end)) end++;
    return end;
  }

  /** Adds words of our own, which the reader sees. */
  private say(words: string): void {
    this.text += words;
    this.shown += words;
  }

  private writeLink(start: number, end: number, address: string | undefined): void {
    const label = this.letters.text.slice(start, end);
    const words = label.trim();
    if (!address || !words || bare(words) === bare(address)) {
      this.writeMarked(start, end, ALL_MARKS);
      return;
    }
    const from = start + label.indexOf(words);
    this.writeMarked(start, from, 0);
    if (!this.way.spellsOut) this.text += "[";
    this.writeMarked(from, from + words.length, ALL_MARKS);
    this.text += `${this.way.spellsOut ? " " : "]"}(${encoded(address)})`;
    this.writeMarked(from + words.length, end, 0);
  }

  /** The mark that lasts longest goes outermost, except that nothing can be marked inside code. */
  private writeMarked(from: number, to: number, unwritten: number): void {
    const marksAt = (at: number): number => (this.marks[at] ?? 0) & unwritten;
    for (let start = from, end = from; start < to; start = end) {
      const here = marksAt(start);
      if (here === 0 || here === CODE) {
        end = this.endOf(start, to, (at) => marksAt(at) === here);
        if (here === CODE) this.writeCode(start, end);
        else this.writePlain(start, end);
        continue;
      }
      const marks = [STRUCK, BOLD, ITALIC];
      const ends = marks.map((mark) => this.endOf(start, to, (at) => (marksAt(at) & mark) !== 0));
      end = Math.max(...ends);
      this.writeMark(start, end, marks[ends.indexOf(end)] ?? 0, unwritten);
    }
  }

  private writeMark(start: number, end: number, mark: number, unwritten: number): void {
    const whole = this.letters.text.slice(start, end);
    const lead = (mark === STRUCK ? /^\s*/ : LEADING_SIGNS).exec(whole)?.[0].length ?? 0;
    const words = whole.slice(lead).trimEnd();
    const [from, to] = [start + lead, start + lead + words.length];
    const writeWords = (): void => this.writeMarked(from, to, unwritten & ~mark);
    this.writeMarked(start, from, unwritten & ~mark);
    if (mark === STRUCK && words) this.writeStruck(words, to, writeWords);
    else {
      const delimiter = canBeStressed(words) ? "*".repeat(mark === BOLD ? 2 : 1) : "";
      this.text += delimiter;
      writeWords();
      this.text += delimiter;
    }
    this.writeMarked(to, end, 0);
  }

  private writeStruck(words: string, end: number, writeWords: () => void): void {
    if (this.way.spellsOut || !canBeStressed(words)) {
      this.say("[struck out: ");
      writeWords();
      this.say("]");
      return;
    }
    const spaceBeside = (at: number): string =>
      this.way.isByWord && /\S/.test(this.letters.text[at] ?? "") ? " " : "";
    this.text += `${spaceBeside(end - words.length - 1)}~~`;
    writeWords();
    this.text += `~~${spaceBeside(end)}`;
    this.struck += words;
  }

  private writeCode(start: number, end: number): void {
    const runs = this.letters.text.slice(start, end).match(/`+/g) ?? [];
    const longest = runs.reduce((most, run) => Math.max(most, run.length), 0);
    const [fence, space] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
    this.text += fence + space;
    this.writePlain(start, end);
    this.text += space + fence;
  }

  private writePlain(from: number, to: number): void {
    const { text, spans } = this.letters;
    for (let start = from, end = from; start < to; start = end) {
      const span = spans[start];
      const isDoubled = this.doubled.has(start);
      end = isDoubled ? start + 1 : this.endOf(start, to, (at) => spans[at] === span && !this.doubled.has(at));
      const words = text.slice(start, end);
      const written = this.inCell ? words.replaceAll("|", "\\|").replaceAll("\n", "<br>") : words;
      if (span?.id !== undefined && written.trim()) {
        const at = this.text.length;
        this.places.push({ id: span.id, start: at + written.search(/\S/), end: at + written.trimEnd().length });
      }
      this.text += isDoubled ? written + written : written;
      this.shown += words;
    }
  }
}
