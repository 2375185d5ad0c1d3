import { quoted } from "../../platform/names";
import { readingsOf } from "../../platform/read-number";
import { bareValue, templatePieces, withEveryTerm, type TemplatePiece } from "../../room/terms/term-text";
import { valueProblem, type Term, type Value, type Values } from "../../room/terms/terms";
import { changedWords, offsetsOf, type Difference, type Range } from "../word-out/compare";

export interface Offer {
  template: string;
  values: Values;
}

/** A placeholder, and where its figure stands in the edited text. */
interface Figure {
  piece: TemplatePiece;
  range: Range;
}

/** This many characters beside a figure tell it from others, when its sentence has moved. */
const CONTEXT = 16;

/** Follows a figure through the edits. It is lost if the words around it were replaced with it. */
function follow([start, end]: Range, edits: Difference[], text: string, edited: string): Range | undefined {
  const earlier = edits.findLast(({ before }) => before[1] <= start);
  const shift = earlier ? earlier.after[1] - earlier.before[1] : 0;
  const touching = edits.filter(({ before }) => before[0] < end && before[1] > start);
  const [first, last] = [touching[0], touching.at(-1)];
  if (!first || !last) return [start + shift, end + shift];
  const [from, to] = [start + shift, end + last.after[1] - last.before[1]];
  const [prefix, suffix] = [text.slice(first.before[0], start), text.slice(end, last.before[1])];
  const isFramed = edited.endsWith(prefix, from) && edited.startsWith(suffix, to);
  return from < to && isFramed ? [from, to] : undefined;
}

/** Looks for a figure with its neighbouring words among what was added. */
function findMoved([start, end]: Range, edits: Difference[], text: string, edited: string): Range | undefined {
  const figure = text.slice(start, end);
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  for (const { after: added } of edits) {
    const words = edited.slice(...added);
    for (let at = words.indexOf(figure); at >= 0; at = words.indexOf(figure, at + 1)) {
      const [from, to] = [added[0] + at, added[0] + at + figure.length];
      const isWhole =
        !/\p{N}[.,]?$/u.test(edited.slice(Math.max(0, from - 2), from)) &&
        !/^[.,]?\p{N}/u.test(edited.slice(to, to + 2));
      const fits = (before && edited.endsWith(before, from)) || (after.trim() && edited.startsWith(after, to));
      if (isWhole && fits) return [from, to];
    }
  }
}

/** The value that would be written exactly as this figure, if the term allows it. */
function valueWritten(term: Term, figure: string): Value | undefined {
  const readings: Value[] = "options" in term ? [figure] : readingsOf(figure);
  return readings.find((value) => !valueProblem(term, value) && bareValue(term, { [term.key]: value }) === figure);
}

/**
 * Turns an edited text back into a template. An untouched figure gets its placeholder again, and so does one that was
 * changed everywhere to another value that its term allows. Any other figure stays as it was typed.
 */
export function keepPlaceholders(terms: readonly Term[], offer: Offer, edited: string): Offer & { warnings: string[] } {
  const complete = withEveryTerm(terms, offer.template);
  const pieces = templatePieces(terms, complete, offer.values);
  const text = pieces.map(({ shown }) => shown).join("");
  const [edits, offsets] = [changedWords(text, edited), offsetsOf(pieces.map(({ shown }) => shown))];
  const figures = pieces.flatMap((piece, at): Figure[] => {
    const place: Range = [offsets[at] ?? 0, offsets[at + 1] ?? 0];
    if (!piece.term) return [];
    const followed = follow(place, edits, text, edited);
    const isValue = followed && valueWritten(piece.term, edited.slice(...followed)) !== undefined;
    const range = isValue ? followed : (findMoved(place, edits, text, edited) ?? followed);
    return range ? [{ piece, range }] : [];
  });

  const [values, warnings] = [{ ...offer.values }, [] as string[]];
  for (const term of terms) {
    const [name, old] = [quoted(term.key), bareValue(term, offer.values)];
    const typed = new Set(
      figures.filter(({ piece }) => piece.term === term).map(({ range }) => edited.slice(...range)),
    );
    const [only = "", another] = typed;
    if ((only === old && another === undefined) || edited.includes(`{{${term.key}}}`)) continue;
    const value = another === undefined ? valueWritten(term, only) : undefined;
    if (value !== undefined) {
      values[term.key] = value;
      warnings.push(`The file changes the term ${name} from ${old} to ${only}, so this version offers that.`);
    } else if (typed.has(old)) {
      warnings.push(
        `The file changes the term ${name} in some places only. The offer is still ${old}: check the text.`,
      );
    } else {
      warnings.push(
        `The file no longer gives one value that the term ${name} allows. The offer is still ${old}, and is listed after the text.`,
      );
    }
  }

  let [template, at] = ["", 0];
  for (const { piece, range } of figures.toSorted((one, other) => one.range[0] - other.range[0])) {
    if (range[0] < at || !piece.term || edited.slice(...range) !== bareValue(piece.term, values)) continue;
    template += edited.slice(at, range[0]) + piece.written;
    at = range[1];
  }
  template += edited.slice(at);
  // The list of terms that the template leaves out is added anew to every version.
  const short = template.slice(0, template.length - (complete.length - offer.template.length));
  return { template: withEveryTerm(terms, short) === template ? short : template, values, warnings };
}
