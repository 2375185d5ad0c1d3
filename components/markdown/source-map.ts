import type { Place } from "@/server/comments/comment.types";
import { splitAtHidden } from "@/server/platform/markdown/hidden-characters";
import { textOf, type Part, type Piece } from "@/server/platform/markdown/parts";
import { withWordSymbols } from "@/server/platform/markdown/word-symbols";
import { parseDocument } from "./parse-document";

/** The two marks around formatted words, such as `**` and `**`, or a link's `[` and `](address)`. */
export interface MarkPair {
  open: Place;
  close: Place;
}

/** Says where each character of a formatted document stands in its Markdown source. */
export interface SourceMap {
  source: string;
  /** All that the page shows, without white space, which formatting adds and drops freely. */
  shown: string;
  /** `shown[i]` was written as `source.slice(starts[i], ends[i])`. */
  starts: number[];
  ends: number[];
  /** An inner pair comes before the pair around it. */
  pairs: MarkPair[];
  cells: Place[];
}

export const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

const STRESS_MARKS = { strong: "**", em: "*", s: "~~" };
const TABLE_RULE = /^[\t >|:]*-[-\t |:]*$/gm;

const isPart = (piece: Piece | undefined, ...kinds: Part["kind"][]): piece is Part =>
  typeof piece === "object" && kinds.includes(piece.kind);

/**
 * Walks the parsed pieces and the source together. The parser keeps no offsets, but it never reorders anything, so it
 * is enough to step over each mark where its piece begins or ends.
 */
class Mapper {
  readonly map: SourceMap;
  private at = 0;
  private isInCell = false;

  constructor(private readonly source: string) {
    this.map = { source, shown: "", starts: [], ends: [], pairs: [], cells: [] };
  }

  walk(pieces: Piece[]): void {
    for (const [index, piece] of pieces.entries()) {
      if (typeof piece === "string") this.show(piece);
      else if (piece.kind === "link" || piece.kind === "image") {
        const next = pieces.slice(index + 1, index + 4);
        const count = next.findIndex((each) => !isPart(each, "address", "aside"));
        this.link(piece, (count === -1 ? next : next.slice(0, count)) as Part[]);
      } else this.part(piece);
    }
  }

  private pass(written: string): Place {
    const start = this.source.indexOf(written, this.at);
    if (start === -1) return { start: this.at, end: this.at };
    this.at = start + written.length;
    return { start, end: this.at };
  }

  private passMatch(pattern: RegExp): Place {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source);
    if (found) this.at = pattern.lastIndex;
    return { start: found?.index ?? this.at, end: this.at };
  }

  private passEach(characters: string): void {
    for (const character of withoutSpace(characters)) this.pass(character);
  }

  private passCharacter(character: string): Place {
    // A bare `|` would be the cell's border.
    const isEscaped = character === "|" && this.isInCell && this.source[this.at - 1] !== "\\";
    return this.pass(isEscaped ? "\\|" : character);
  }

  private add({ start, end }: Place): void {
    this.map.starts.push(start);
    this.map.ends.push(end);
  }

  /** Maps a text as `VisibleText` shows it. With `whole`, every character of it stands for that one place. */
  private show(written: string, whole?: Place, drawn = withWordSymbols(written)): void {
    const runs = splitAtHidden(drawn);
    let from = 0;
    for (const [index, run] of runs.entries()) {
      const visible = withoutSpace(run);
      this.map.shown += visible;
      if (index % 2 === 0) {
        const characters = withoutSpace(written.slice(from, (from += run.length)));
        for (let each = 0; each < characters.length; each++)
          this.add(whole ?? this.passCharacter(characters.charAt(each)));
        continue;
      }
      const next = runs[index + 1];
      const hidden = written.slice(from, (from = next ? drawn.indexOf(next, from + 1) : written.length));
      const place = whole ?? this.pass(hidden);
      for (let left = visible.length; left > 0; left--) this.add(place);
    }
  }

  private between(open: Place, children: Piece[], closingMark: string): void {
    this.walk(children);
    this.map.pairs.push({ open, close: this.pass(closingMark) });
  }

  /** `notes` are what the page shows after the label: the address, the title, or the name of a definition. */
  private link({ children }: Part, notes: Part[]): void {
    this.passMatch(/[\s>|]*/y);
    const open = this.passMatch(/!?\[|</y);
    if (open.start === open.end) this.walk(children);
    else if (this.source[open.start] === "<") this.between(open, children, ">");
    else this.bracketedLink(open, children, notes);
  }

  private bracketedLink(open: Place, children: Piece[], notes: Part[]): void {
    this.passMatch(/\s*(?:`+\s+`+\s*)?(?=\])/y);
    const hasLabel = this.source[this.at] !== "]";
    if (hasLabel) this.walk(children);
    const { start } = this.pass("]");
    const texts = notes.map((note) => textOf(note.children));
    const [first = ""] = texts;
    if (first.startsWith("[")) this.passEach(first);
    else if (!notes.some(({ unshown }) => unshown === "")) {
      // The page puts brackets around the address and quotes around the title.
      this.passEach(`(${hasLabel ? "" : textOf(children)}${texts.map((text) => text.slice(2, -1)).join("")})`);
    }
    const close = { start, end: this.at };
    for (const text of hasLabel ? texts : [textOf(children), ...texts]) this.show(text, close);
    this.map.pairs.push({ open, close });
  }

  private part({ kind, children, detail, unshown }: Part): void {
    switch (kind) {
      case "address":
      case "aside":
        return;
      case "strong":
      case "em":
      case "s":
        this.between(this.pass(STRESS_MARKS[kind]), children, STRESS_MARKS[kind]);
        return;
      case "code": {
        const open = this.passMatch(/`+/g);
        this.between(open, children, this.source.slice(open.start, open.end));
        return;
      }
      case "codeBlock":
        this.passMatch(/`{3,}|~{3,}/g);
        this.show(textOf(children), undefined, textOf(children));
        return void this.passMatch(/[\s>]*(?:`{3,}|~{3,})/y);
      case "heading":
        this.passMatch(/#+/g);
        this.walk(children);
        return void this.passMatch(/.*/y);
      case "th":
      case "td": {
        const first = this.map.starts.length;
        this.isInCell = true;
        this.walk(children);
        this.isInCell = false;
        return void this.map.cells.push({ start: this.map.starts[first] ?? this.at, end: this.at });
      }
    }
    if (kind === "hr") this.passMatch(/[-*_][-*_ \t]*/g);
    if (kind === "tbody") this.passMatch(TABLE_RULE);
    if (kind === "li" && detail === undefined) this.pass("-");
    if (unshown) this.pass(unshown);
    this.walk(children);
  }
}

/** Maps what `<Markdown isDocument>` shows of a text to that text. */
export function mapSource(source: string): SourceMap {
  const mapper = new Mapper(source);
  const pieces = parseDocument(source);
  mapper.walk(pieces?.length ? pieces : [source]);
  return mapper.map;
}

/** How many items of a sorted list are below a value. */
export function countBelow(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The part of `shown` that a place of the source is shown as. */
export function shownPartOf({ starts, ends }: SourceMap, { start, end }: Place): Place {
  return { start: countBelow(ends, start + 1), end: countBelow(starts, end) };
}
