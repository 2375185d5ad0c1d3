import { failureOf, type Failure } from "@/components/api/failure";
import { boundsOf, weightOf, type Mandate } from "@/server/agents/bargainer/mandate";
import type { Wish } from "@/server/agents/bargainer/mandate.inputs";
import { entryOf, type Term } from "@/server/room/terms/terms";

// Forms name a term's fields by its position in the list, because not every key is valid in a field's name.

export const nameOf = ({ key }: Term): string =>
  key.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());

/** Points a refusal of `values.rent` or `mandate.rent.limit` at the field that holds it. */
export function explainByPlace(terms: readonly Term[], error: unknown): Failure {
  // A key may hold dots, as "No. of seats" does, so the longest one that fits is meant.
  const longestFirst = [...terms.entries()].sort(([, one], [, other]) => other.key.length - one.key.length);
  const placed = (words: string): string =>
    words.replace(/\b(?:hosted\.)?(mandate|values)\.([^`]+)/g, (path, list: string, rest: string) => {
      const [place, term] = longestFirst.find(([, { key }]) => `${rest}.`.startsWith(`${key}.`)) ?? [];
      return term ? `${list === "values" ? list : "wishes"}.${place}${rest.slice(term.key.length)}` : path;
    });
  const { message, field, ...failure } = failureOf(error);
  return { ...failure, message: placed(message), field: field && placed(field) };
}

export interface WishValues {
  want: "low" | "high" | "any" | "";
  limit: number | null;
  target: number | null;
  /** In the order of the options. Null rules one out. */
  scores: (number | null | undefined)[];
  weight: number;
}

export const FAIR_SCORE = 0.6;
export const blankWish = (): WishValues => ({ want: "", limit: null, target: null, scores: [], weight: 2 });

export function wishValuesOf(terms: readonly Term[], mandate?: Mandate | null): WishValues[] {
  return terms.map((term) => {
    const wish = mandate && entryOf(mandate, term.key);
    if (!wish) return { ...blankWish(), want: mandate ? "any" : "" };
    const held = { ...blankWish(), weight: weightOf(wish) };
    if (!("options" in term)) return { ...held, ...boundsOf(term, wish), want: wish.want ?? "" };
    return { ...held, scores: term.options.map((option) => entryOf(wish.scores ?? {}, option) ?? null) };
  });
}

/** Null for a term that does not matter. */
export function wishOf(term: Term, { want, limit, target, scores, weight }: WishValues): Wish | null {
  if (!("options" in term)) {
    if (want !== "low" && want !== "high") return null;
    return { want, limit: limit ?? undefined, target: target ?? undefined, weight };
  }
  const scored = term.options.map(
    (option, place) => [option, scores[place] === undefined ? FAIR_SCORE : scores[place]] as const,
  );
  if (scored.every(([, score]) => score === FAIR_SCORE)) return null;
  return {
    scores: Object.fromEntries(scored.flatMap(([option, score]) => (score === null ? [] : [[option, score]]))),
    weight,
  };
}

/** If no term matters to the person there is no mandate, because an empty one would accept any offer. */
export function mandateFrom(terms: readonly Term[], wishes: WishValues[]): Mandate | undefined {
  const entries = terms.flatMap((term, place) => {
    const wish = wishOf(term, wishes[place] ?? blankWish());
    return wish ? [[term.key, wish] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
