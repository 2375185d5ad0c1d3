import { toCardinal } from "n2words/en-US";
import { quoted } from "../platform/names";
import { readingsOf } from "../platform/read-number";
import { Refusal } from "../platform/refusal";
import { figuresIn, spellingOf, takesMarks, type Figure } from "../room/terms/figures";
import { placeInTemplate } from "../room/terms/term-text";
import { entryOf, invalidField, type NumberTerm, type Term, type Values } from "../room/terms/terms";
import { termsSchema } from "../room/terms/term.inputs";
import type { Mark } from "./document.inputs";
import { placeOf } from "./edits";
import type { Wording } from "./shared-words";

// Turns figures in a text into terms, so that a contract which came as a file can be bargained over.

/** The server sets the range, and sets it wide, so that whoever marks a figure cannot narrow what others may offer. */
const RANGE_FACTOR = 100;
const PERCENT = /^\s?(?:%|％|percent|per cent)/i;

function figureOf(text: string, { quote, start }: Mark, field: string): Figure {
  const from = start ?? placeOf(text, quote, `${field}.quote`);
  if (!text.startsWith(quote, from)) throw invalidField(`${field}.start`, "is not where `quote` stands in the text");
  const [figure, another] = figuresIn(text, { start: from, end: from + quote.length });
  if (!figure || another) throw invalidField(`${field}.quote`, "must hold exactly one figure, in digits");
  return figure;
}

function valueOf({ written }: Figure, { value }: Mark, field: string): number {
  const readings = readingsOf(written);
  const [only, other] = typeof value === "number" ? readings.filter((each) => each === value) : readings;
  if (only !== undefined && other === undefined) return only;
  if (readings.length === 0) throw invalidField(`${field}.quote`, `has ${quoted(written)}, which is not one number`);
  throw invalidField(`${field}.value`, `must say what ${quoted(written)} means: ${readings.join(" or ")}`);
}

function termOf(text: string, figure: Figure, value: number, { key, unit }: Mark): NumberTerm {
  const spelling = spellingOf(figure.written, value);
  const isPercent = PERCENT.test(text.slice(figure.end, figure.end + 10)) && value <= 100;
  const decimals = isPercent || spelling.decimals > 0 ? Math.max(2, spelling.decimals) : 0;
  const max = isPercent ? 100 : RANGE_FACTOR * Math.max(1, Math.ceil(value));
  return { key, unit: unit ?? undefined, min: 0, max, step: Number(`1e-${decimals}`), spelling };
}

/**
 * The part of the text that a placeholder replaces, and what stands there instead. In "thirty (30) days" the words go
 * too, since they would contradict the next offer.
 */
function replacementOf(text: string, { start, end }: Figure, value: number, key: string): Figure {
  const placeholder = `{{${key}}}`;
  const words = toCardinal(value)
    .split(/[ -]/)
    .join(String.raw`(?:,? and |[\s,-]+)`);
  const spelled = new RegExp(String.raw`\b${words}((?: [\p{L}.]+){0,3}) ?\(([^()\d\n]{0,6})$`, "iu");
  const before = spelled.exec(text.slice(Math.max(0, start - 200), start));
  const after = /^([^()\d\n]{0,12})\)/.exec(text.slice(end, end + 13));
  if (!before || !after) return { start, end, written: placeholder };
  const [[whole, unitInWords = "", sign = ""], [closing, unit = ""]] = [before, after];
  const written = sign || unit ? sign + placeholder + unit : placeholder + unitInWords;
  return { start: start - whole.length, end: end + closing.length, written };
}

/** Checks the terms as those of a new room are checked, and names the fault as one of the request's. */
function checkTerms(terms: Term[], marks: Mark[]): void {
  const bare = terms.map((term) => Object.fromEntries(Object.entries(term).filter(([name]) => name !== "spelling")));
  const [issue] = termsSchema.safeParse(bare).error?.issues ?? [];
  if (!issue) return;
  const [place, part] = issue.path;
  const index = marks.findIndex(({ key }) => key === terms[Number(place)]?.key);
  if (part === "key" || part === "unit") throw invalidField(`marks.${index}.${part}`, issue.message);
  throw invalidField("marks", `would not give good terms: ${part?.toString() ?? "the list"} ${issue.message}`);
}

/** Gives the room's terms with the marked ones added, and the template and values that state the text as it stands. */
export function markTerms(
  existing: readonly Term[],
  current: Wording,
  marks: Mark[],
): { terms: Term[]; template: string; values: Values } {
  if (!takesMarks(existing)) {
    const hint = "Write {{key}} in the text where one of its terms belongs.";
    throw new Refusal(
      "invalid_request",
      "This room was made with its `terms`, which never change.",
      { field: "marks" },
      hint,
    );
  }
  const { text, template = text } = current;
  const [terms, values] = [[...existing], { ...current.values }];
  const replacements = marks.map((mark, index) => {
    const field = `marks.${index}`;
    const figure = figureOf(text, mark, field);
    const known = entryOf(values, mark.key);
    // A key that is marked again names another place of the same figure.
    if (known !== undefined && !readingsOf(figure.written).includes(Number(known)))
      throw invalidField(`${field}.key`, "names a term that has another value");
    const value = known === undefined ? valueOf(figure, mark, field) : Number(known);
    if (known === undefined) terms.push(termOf(text, figure, value, mark));
    values[mark.key] = value;
    const { start, end, written } = replacementOf(text, figure, value, mark.key);
    const at = current.values ? placeInTemplate(existing, template, current.values, [start, end]) : start;
    if (at === null) throw invalidField(`${field}.quote`, "has a figure that is a term already");
    return { start: at, end: at + end - start, written, field };
  });
  checkTerms(terms, marks);

  let [marked, limit] = [template, Infinity];
  for (const { start, end, written, field } of replacements.sort((one, other) => other.start - one.start)) {
    if (end > limit) throw invalidField(`${field}.quote`, "has a figure that another mark has too");
    [marked, limit] = [marked.slice(0, start) + written + marked.slice(end), start];
  }
  return { terms, template: marked, values };
}
