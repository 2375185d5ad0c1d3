import { quoted } from "../../platform/names";
import {
  entryOf,
  invalidField,
  numberAt,
  rangeProblem,
  refuseUnknownKeys,
  stepsTo,
  valueFor,
  type NumberTerm,
  type OptionTerm,
  type Term,
  type Value,
  type Values,
} from "../../room/terms/terms";
import type { Wish } from "./mandate.inputs";

export type Mandate = Record<string, Wish>;

export function boundsOf(term: NumberTerm, { want, target, limit }: Wish): { target: number; limit: number } {
  const [best, worst] = want === "high" ? [term.max, term.min] : [term.min, term.max];
  return { target: target ?? best, limit: limit ?? worst };
}

export function weightOf(wish: Wish | undefined): number {
  return wish ? (wish.weight ?? 1) : 0;
}

// No refusal repeats a mandate's number, since refusals travel further than mandates do.
function checkNumberWish(term: NumberTerm, wish: Wish, field: string): void {
  if (wish.scores) throw invalidField(`${field}.scores`, "is for options, and this term is a number: give `want`");
  if (!wish.want) throw invalidField(`${field}.want`, "is required, and is low or high");
  const bounds = boundsOf(term, wish);
  for (const name of ["target", "limit"] as const) {
    const problem = rangeProblem(term, bounds[name]);
    if (problem) throw invalidField(`${field}.${name}`, problem);
  }
  const high = wish.want === "high";
  if (high ? bounds.target < bounds.limit : bounds.target > bounds.limit) {
    throw invalidField(
      `${field}.target`,
      `must be at ${high ? "least" : "most"} \`limit\`, as you want it ${wish.want}`,
    );
  }
  if (high && numberAt(term, stepsTo(term, term.max)) < bounds.limit) {
    throw invalidField(`${field}.limit`, "is above the term's last step, which leaves no value to accept");
  }
}

function checkOptionWish({ options }: OptionTerm, wish: Wish, field: string): void {
  const stray = (["want", "target", "limit"] as const).find((name) => wish[name] !== undefined);
  if (stray) throw invalidField(`${field}.${stray}`, "is for a number, and this term has options: give `scores`");
  const scored = Object.keys(wish.scores ?? {});
  const known = options.map(quoted).join(", ");
  if (scored.length === 0) throw invalidField(`${field}.scores`, `must score at least one of ${known}`);
  const unknown = scored.find((option) => !options.includes(option));
  if (unknown === undefined) return;
  throw invalidField(`${field}.scores`, `has ${quoted(unknown.slice(0, 100))}, which is none of ${known}`);
}

/** `field` is where the mandate stood in the request. */
export function checkMandate(terms: readonly Term[], mandate: Mandate, field = "mandate"): void {
  if (terms.length === 0) throw invalidField(field, "needs a room with `terms`, and this one has none");
  refuseUnknownKeys(terms, mandate, field);
  for (const term of terms) {
    const wish = entryOf(mandate, term.key);
    if (!wish) continue;
    if ("options" in term) checkOptionWish(term, wish, `${field}.${term.key}`);
    else checkNumberWish(term, wish, `${field}.${term.key}`);
  }
}

/** From 0 to 1, or null for a value that is past the limit or ruled out. */
export function scoreOf(term: Term, wish: Wish | undefined, value: Value): number | null {
  if (!wish) return 1;
  if ("options" in term) return entryOf(wish.scores ?? {}, String(value)) ?? null;
  const { target, limit } = boundsOf(term, wish);
  const margin = wish.want === "high" ? Number(value) - limit : limit - Number(value);
  if (!(margin >= 0)) return null;
  return target === limit ? 1 : Math.min(1, margin / Math.abs(target - limit));
}

/** The keys of the terms on which these values are past a limit or ruled out. */
export function keysPastLimit(terms: readonly Term[], mandate: Mandate, values: Values): string[] {
  // An older version has no value for a figure that was marked as a term later.
  const offered = terms.filter(({ key }) => Object.hasOwn(values, key));
  const past = offered.filter((term) => scoreOf(term, entryOf(mandate, term.key), valueFor(term, values)) === null);
  return past.map(({ key }) => key);
}

/** The weighted mean of the terms' scores, 1 where nothing has weight, or null for an offer that may not be taken. */
export function worthOf(terms: readonly Term[], mandate: Mandate, values: Values): number | null {
  let sum = 0;
  let weights = 0;
  for (const term of terms) {
    const wish = entryOf(mandate, term.key);
    const score = scoreOf(term, wish, valueFor(term, values));
    if (score === null) return null;
    sum += weightOf(wish) * score;
    weights += weightOf(wish);
  }
  return weights > 0 ? sum / weights : 1;
}
