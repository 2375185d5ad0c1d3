import { differences, hasLetterOrDigit, pairUp, splitLines, splitWords, type Pair } from "../word-out/compare";
import { carryWords } from "./carry-words";
import type { Readings } from "./same-words";

/** A line that is not blank. */
interface Line {
  /** The ending of the line before, and any blank lines. */
  lead: string;
  text: string;
}

function linesOf(text: string): { lines: Line[]; tail: string } {
  const lines: Line[] = [];
  let lead = "";
  for (const line of splitLines(text)) {
    const body = line.replace(/\r?\n?$/, "");
    if (/^[ \t]*$/.test(body)) lead += line;
    else {
      lines.push({ lead, text: body });
      lead = line.slice(body.length);
    }
  }
  return { lines, tail: lead };
}

const followsBlank = ({ lead }: Line): boolean => splitLines(lead).length > 1;
const isItem = (line?: Line): boolean => /^\s*(?:[-*+]|\d+[.)])\s/.test(line?.text ?? "");

/** What is left of a line however it is spelled: its words or, if it has none, the signs that it is drawn with. */
function gistOf({ text }: Line): string {
  return splitWords(text).filter(hasLetterOrDigit).join(" ") || [...new Set(text.match(/[^\s:]/g))].sort().join("");
}

function paragraphsOf(lines: Line[]): Line[][] {
  const paragraphs: Line[][] = [];
  for (const line of lines) if (followsBlank(line) || !paragraphs.at(-1)?.push(line)) paragraphs.push([line]);
  return paragraphs;
}

/** Whole paragraphs are matched first, so that a new table does not take the header of an old one that looks the same. */
function pairLines(sent: Line[], returned: Line[]): Pair<Line>[] {
  const textOf = (lines: Line[]): string => lines.map(({ text }) => text).join("\n");
  const [left, right] = [paragraphsOf(sent), paragraphsOf(returned)];
  let [from, to] = [0, 0];
  function pairsUpTo(end: number, otherEnd: number): Pair<Line>[] {
    const pairs = pairUp(left.slice(from, end).flat(), right.slice(to, otherEnd).flat(), ({ text }) => text);
    [from, to] = [end, otherEnd];
    return pairs;
  }
  const pairs = differences(left.map(textOf), right.map(textOf)).flatMap(({ before, after }) => [
    ...pairsUpTo(before[0], after[0]),
    ...pairsUpTo(before[1], after[1]),
  ]);
  return [...pairs, ...pairsUpTo(left.length, right.length)];
}

/** A line that was sent, with the stored line that it came from and the stored lines above it that Word never showed. */
interface Origin {
  own?: Line;
  unsent: Line[];
}

function originsOf(sent: Line[], stored: Line[]): { origins: Map<Line, Origin>; closing: Line[] } {
  const origins = new Map<Line, Origin>();
  let unsent: Line[] = [];
  for (const { before, after } of pairUp(sent, stored, gistOf)) {
    if (before) origins.set(before, { own: after, unsent });
    unsent = before ? [] : after ? [...unsent, after] : unsent;
  }
  return { origins, closing: unsent };
}

/**
 * Makes in the stored text the edits that turned the sent file into the returned one. Both files went through the same
 * reader, so whatever Word or the reader spells differently cancels out, and untouched lines keep every byte.
 */
export function carryEdits(readings: Readings): string {
  const [stored, sent, returned] = [linesOf(readings.stored), linesOf(readings.sent), linesOf(readings.returned)];
  const { origins, closing } = originsOf(sent.lines, stored.lines);
  const ending = /\r\n?|\n/.exec(readings.stored)?.[0] ?? "\n";
  const leadFor = (isApart: boolean): string => (isApart ? ending + ending : ending);
  const pairs = pairLines(sent.lines, returned.lines);
  const merged: Line[] = [];
  let [wasAdded, lostBlank] = [false, false];

  for (const [at, { before, after }] of pairs.entries()) {
    if (!before && after) {
      const next = pairs.find((pair, index) => index > at && pair.before)?.before;
      const { own, unsent } = (next && origins.get(next)) ?? { unsent: closing };
      // A mark that closes the block above, such as a code fence, stays above a new paragraph.
      while (unsent[0] && !followsBlank(unsent[0]) && followsBlank(after) && merged.length > 0) {
        merged.push(...unsent.splice(0, 1));
      }
      if (unsent[0]?.text === after.text) merged.push(...unsent.splice(0, 1));
      else {
        const last = merged.at(-1);
        const isTight = [last, own].some((item) => item && isItem(item) && item.lead !== "" && !followsBlank(item));
        const isApart = followsBlank(after) && !(isTight && isItem(last) && isItem(after));
        merged.push({ lead: leadFor(isApart), text: after.text });
      }
      [wasAdded, lostBlank] = [true, false];
    } else if (before) {
      const { own, unsent = [] } = origins.get(before) ?? {};
      const lines = [...unsent];
      if (after && (own || after.text !== before.text)) {
        const text = own ? carryWords({ stored: own.text, sent: before.text, returned: after.text }) : after.text;
        const isRegrouped = !own || (before.lead && after.lead && followsBlank(before) !== followsBlank(after));
        lines.push({ lead: isRegrouped ? leadFor(followsBlank(after)) : own.lead, text });
      }
      const [first] = lines;
      const isApart = after ? followsBlank(after) : true;
      // A line that was first, or whose neighbour is new or gone, may need a blank line that it did not have.
      const staysInList = isItem(first) && isItem(merged.at(-1)) && !lostBlank;
      if (first && !followsBlank(first) && (wasAdded || lostBlank)) {
        lines[0] = { ...first, lead: isApart && !staysInList ? leadFor(true) : first.lead || ending };
      }
      merged.push(...lines);
      lostBlank = (lostBlank && !first) || (!after && own !== undefined && followsBlank(own));
      wasAdded &&= !first;
    }
  }
  const start = stored.lines[0]?.lead ?? "";
  const lines = [...merged, ...closing].map(({ lead, text }, at) => (at === 0 ? start : lead || leadFor(true)) + text);
  return lines.join("") + stored.tail;
}
