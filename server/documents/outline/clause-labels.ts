// Reads how a line of a contract begins. Pages import this too, so it imports nothing.

/** What stands before the words of a line: its Markdown marks, and its number if it has one. */
export interface Label {
  /** The level of a Markdown heading, or 0. */
  headingLevel: number;
  indent: number;
  /** `decimal` is 7 or 7.4, `part` is Schedule A or Article IV, and `item` is (b) or ii. */
  kind?: "decimal" | "part" | "item";
  /** The number without its brackets or final dot. */
  number?: string;
  /** Where the line's own words begin. */
  length: number;
}

const LEAD = /^([\s>]*)(?:(#{1,6})\s+|[-+*]\s+|\|\s*)?(\*{0,3})/;
const CLAUSE_WORD = String.raw`(?:Section|Clause|Article|Art\.|Artikel|Artículo|Articolo|Ziffer|§)`;
const PART_WORD = "(?:Schedule|Annex|Annexe|Exhibit|Appendix|Attachment|Part|Anlage|Anhang|Anexo)";
const DIGITS = String.raw`\d{1,3}[A-Z]?(?:\.\d{1,3}){0,5}`;
const LETTERS = "[a-z]|aa|bb|cc|dd|[ivxl]{2,6}";

const NAMED = new RegExp(String.raw`^${CLAUSE_WORD}\s?(${DIGITS})[.:]?`, "iu");
const PART = new RegExp(
  String.raw`^((?:${PART_WORD}|${CLAUSE_WORD})\s(?:${DIGITS}|[IVXL]{1,6}|[A-Z])(?:\([A-Z]\))?|第[\d〇一二三四五六七八九十百]{1,5}[条條章])[.:]?`,
  "iu",
);
const DECIMAL = new RegExp(String.raw`^(${DIGITS})([.)])?`);
const ITEM = new RegExp(String.raw`^(?:\((${LETTERS}|\d{1,3})\)|(${LETTERS})[.)])`, "i");
/** A number ends at a space, which the marks that close its bold type may precede. */
const GAP = /^\*{0,3}(?:[\s|]+|$)(?:[-–—:]\s+)?/;

/** "2.5 percent is due" and "Section 3 applies" begin sentences, and are no clauses. */
const goesOnAsSentence = (rest: string): boolean => /^\**[\p{Ll}%]/u.test(rest);

function numberIn(words: string, standsOut: boolean): Pick<Label, "kind" | "number" | "length"> | undefined {
  for (const [kind, pattern] of [
    ["decimal", NAMED],
    ["part", PART],
    ["decimal", DECIMAL],
    ["item", ITEM],
  ] as const) {
    const found = pattern.exec(words);
    const gap = found && GAP.exec(words.slice(found[0].length));
    if (!found || !gap) continue;
    const [number, length] = [found[1] ?? found[2] ?? "", found[0].length + gap[0].length];
    const isMarked = standsOut || kind === "item" || (pattern === DECIMAL && found[2] !== undefined);
    const isBareFigure = pattern === DECIMAL && !number.includes(".");
    if (isMarked || !(isBareFigure || goesOnAsSentence(words.slice(length)))) return { kind, number, length };
  }
  return undefined;
}

export function labelOf(line: string): Label {
  const [lead = "", spaces = "", hashes = "", bold = ""] = LEAD.exec(line) ?? [];
  const words = line.slice(lead.length, lead.length + 80);
  // In a table, only a number in bold or with a dot at its end counts, because cells are full of figures.
  const isFigureInCell = lead.includes("|") && !bold && !/^\S+[.)]\s/.test(words);
  const standsOut = hashes !== "" || (bold !== "" && /^\S+(?:\*\*|\s+[^\p{Ll}\s])/u.test(words));
  const numbered = isFigureInCell ? undefined : numberIn(words, standsOut);
  return {
    headingLevel: hashes.length,
    indent: spaces.length,
    ...numbered,
    length: lead.length + (numbered?.length ?? 0),
  };
}
