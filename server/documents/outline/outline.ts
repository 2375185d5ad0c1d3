import { firstIndexPast } from "../../platform/binary-search";
import { withoutMarks } from "../../platform/typography";
import { labelOf, type Label } from "./clause-labels";
import { excerptOf } from "./excerpt";

// Pages import this too, so it uses nothing of Node's.

/** A heading or a numbered paragraph, with all that stands under it. */
export interface Clause {
  /** Its number or else its heading. A repeated one gets a count, as in `1 [2]`, so that each name is unique. */
  name: string;
  /** The whole number, such as `7.4(b)(ii)`. */
  number: string | null;
  /** Its heading, or the first words of a clause that has none. */
  heading: string;
  /** How deep it stands, from 1. */
  level: number;
  /** `text.slice(start, end)` is the clause with its sub-clauses. */
  start: number;
  end: number;
}

/** A clause that later lines may still belong to. Clauses of one `style`, such as (a) and (b), are siblings. */
interface Open extends Label {
  style: string;
  clause: Clause;
}

const DEEPEST = 12;
const BOLD_LINE = /^\*\*[^*]{2,80}\*\*:?\s*$/;
const FENCE = /^\s*(?:`{3,}[^`]*|~~~[^~]*)$/;

/** A numbered paragraph often begins with its heading, in bold or as a short first sentence. */
function headingOf(line: string, { length, headingLevel }: Label): string {
  const words = line.slice(length, length + 400);
  const title = headingLevel ? words : (/^\**[^*|]{2,}?(?=\*\*|[.:。](?:[\s*]|$)|\|)/.exec(words)?.[0] ?? words);
  return excerptOf(withoutMarks(title).trim().replace(/[.:]$/, ""));
}

/** (i) is a letter after (h), and otherwise a Roman numeral. The same goes for (v) and (x). */
function itemStyleOf(number: string, open: Open[]): string {
  if (/\d/.test(number)) return "1";
  const [letter, roman] = number === number.toLowerCase() ? ["a", "i"] : ["A", "I"];
  if (!/^[ivxl]+$/i.test(number)) return letter;
  const last = (style: string): string => open.findLast((each) => each.style === style)?.number ?? "";
  const followsLetter = number.length === 1 && last(letter).charCodeAt(0) + 1 === number.charCodeAt(0);
  return followsLetter && !/^i[vx]$/i.test(last(roman)) ? letter : roman;
}

/** Returns the line's style, and how many of the open clauses it stands under. */
function positionOf(label: Label, open: Open[]): { style: string; depth: number } {
  const { kind, number = "", headingLevel, indent } = label;
  const under = (isParent: (each: Open) => boolean): number => open.findLastIndex(isParent) + 1;
  const beside = (style: string): { style: string; depth: number } => {
    const sibling = open.findLastIndex((each) => each.style === style);
    return { style, depth: sibling === -1 ? open.length : sibling };
  };
  const isDecimal = (each: Open): boolean => each.style === "decimal";
  const byNumber = kind === "decimal" ? under((each) => isDecimal(each) && number.startsWith(`${each.number}.`)) : 0;
  if (byNumber > 0) return { style: "decimal", depth: byNumber };
  if (kind === "item" && (!headingLevel || open.some(isDecimal))) return beside(itemStyleOf(number, open));
  if (headingLevel)
    return {
      style: kind ?? "title",
      depth: under((each) => each.headingLevel > 0 && each.headingLevel < headingLevel),
    };
  if (kind === "part") return { style: kind, depth: under((each) => each.headingLevel > 0 && !each.kind) };
  if (!kind) return { style: "title", depth: under((each) => each.headingLevel > 0 || each.kind === "part") };

  // A plain "1." under the heading "7. Fees", or indented under 7.4, is an item of a list in that clause.
  const around = open.findLast(isDecimal);
  const continuesList = open.some((each) => each.style === "1" && Number(each.number) + 1 === Number(number));
  const beginsList = number === "1" && around && (around.headingLevel > 0 || around.indent < indent);
  const isOutdented = around && !around.headingLevel && indent <= around.indent;
  if (beginsList || (continuesList && !isOutdented)) return beside("1");
  const first = open.findIndex(isDecimal);
  return { style: "decimal", depth: first === -1 ? under((each) => each.kind !== "item") : first };
}

function numberOf({ number, kind }: Label, style: string, parent: Open | undefined): string | null {
  if (number === undefined) return null;
  if (style === "decimal" || style === "item" || kind === "part") return number;
  return `${parent?.clause.number ?? ""}(${number})`;
}

/** Lists a contract's clauses in order. They are its headings, its lines in bold and its numbered paragraphs. */
export function outlineOf(text: string): Clause[] {
  const [clauses, open]: [Clause[], Open[]] = [[], []];
  const uses = new Map<string, number>();
  let isInCode = false;
  for (const { 0: line, index: start } of text.matchAll(/[^\r\n]+/g)) {
    if (FENCE.test(line)) isInCode = !isInCode;
    const label = labelOf(line);
    if (isInCode || !(label.kind ?? (label.headingLevel || BOLD_LINE.test(line)))) continue;
    const { style, depth } = positionOf(label, open);
    for (const { clause } of open.splice(Math.min(depth, DEEPEST - 1))) clause.end = start;
    const [number, heading] = [numberOf(label, style, open.at(-1)), headingOf(line, label)];
    const plainName = number ?? heading;
    const count = (uses.get(plainName) ?? 0) + 1;
    uses.set(plainName, count);
    const name = count === 1 ? plainName : `${plainName} [${count}]`;
    const clause = { name, number, heading, level: open.length + 1, start, end: text.length };
    clauses.push(clause);
    open.push({ ...label, style, clause });
  }
  return clauses;
}

/** Returns the innermost clause that an offset of the text lies in. */
export function clauseAt(outline: readonly Clause[], offset: number): Clause | undefined {
  return outline[firstIndexPast(outline, ({ start }) => start <= offset) - 1];
}
