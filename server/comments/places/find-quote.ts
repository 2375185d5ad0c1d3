import { findClauses, refuseUnknownClause } from "../../documents/outline/find-clause";
import { clauseAt, outlineOf, type Clause } from "../../documents/outline/outline";
import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { NewComment } from "../comment.inputs";
import type { Place } from "../comment.types";
import { isWholeWords, MOST_OCCURRENCES, occurrencesOf, TypedText } from "./occurrences";

const LISTED_OCCURRENCES = 10;

/** Finds quotations in one version's text. Its outline and its typed form are worked out once, when first needed. */
export class QuoteFinder {
  private typed: TypedText | undefined;
  private clauses: Clause[] | undefined;

  constructor(
    private readonly text: string,
    private readonly version: number,
  ) {}

  private get outline(): Clause[] {
    return (this.clauses ??= outlineOf(this.text));
  }

  clauseOf({ start }: Place): string | undefined {
    return clauseAt(this.outline, start)?.name;
  }

  /** `prefix` leads the name of a field at fault, as in `comments.2.`. */
  find({ quote, clause, occurrence, start }: NewComment, prefix: string): Place {
    if (typeof start === "number" && this.text.startsWith(quote, start)) return { start, end: start + quote.length };
    const scopes = clause ? findClauses(this.outline, clause) : undefined;
    if (clause && !scopes?.length) refuseUnknownClause(this.outline, clause, `${prefix}clause`);
    const found = this.occurrences(
      quote,
      (place) =>
        (scopes?.some((scope) => scope.start <= place.start && place.start < scope.end) ?? true) &&
        (typeof start !== "number" || /^[\s*_`~[]*$/.test(this.text.slice(...ordered(start, place.start)))),
    );
    const [field, where] = [`${prefix}quote`, `${clause ? `clause ${quoted(clause)} of ` : ""}version ${this.version}`];
    if (found.length === 0) {
      const at = typeof start === "number" ? ` at offset ${start}` : "";
      throw new Refusal("quote_not_found", `\`${field}\` is not in ${where}${at}.`, { field });
    }
    const chosen = occurrence ? found[occurrence - 1] : found.length === 1 && found[0];
    if (chosen) return chosen;
    const count = found.length === MOST_OCCURRENCES ? "many" : found.length;
    const times = `\`${field}\` stands ${count === 1 ? "once" : `${count} times`} in ${where}${this.listOf(found)}.`;
    if (occurrence) throw new Refusal("quote_not_found", times, { field: `${prefix}occurrence` });
    throw new Refusal("quote_ambiguous", times, { field });
  }

  /** Whole words are preferred to parts of words, and the exact characters to ones that only read the same. */
  private occurrences(quote: string, isWanted: (place: Place) => boolean): Place[] {
    const isWhole = (place: Place): boolean => isWholeWords(this.text, place);
    const exact = occurrencesOf(this.text, quote).filter(isWanted);
    if (exact.some(isWhole)) return exact.filter(isWhole);
    const similar = (this.typed ??= new TypedText(this.text)).occurrencesOf(quote).filter(isWanted);
    if (similar.some(isWhole)) return similar.filter(isWhole);
    return exact.length > 0 ? exact : similar;
  }

  private listOf(found: Place[]): string {
    const listed = found.slice(0, LISTED_OCCURRENCES).flatMap((place, index) => {
      const name = this.clauseOf(place);
      return name ? `occurrence ${index + 1} in clause ${quoted(name)}` : [];
    });
    return listed.length > 0 ? `: ${listed.join(", ")}` : "";
  }
}

const ordered = (one: number, other: number): [number, number] => (one < other ? [one, other] : [other, one]);
