// The bargainer counts in places: whole steps from its own best end of a number's range, or an option's index.
import {
  entryOf,
  numberAt,
  stepsTo,
  type NumberTerm,
  type OptionTerm,
  type Term,
  type Value,
} from "../../room/terms/terms";
import { boundsOf, scoreOf, weightOf, type Mandate, type Wish } from "./mandate";

/** All limits within this ratio of each other, measured from the target, can share a stand-in. */
const BAND = 1.5;

interface Common {
  term: Term;
  /** Its share of the mandate's weight. */
  weight: number;
  placeOf: (value: Value) => number;
  valueAt: (place: number) => Value;
  /** The share of this term's score that is given up at a place. It passes 1 beyond the stand-in for the limit. */
  lossAt: (place: number) => number;
}

export interface NumberStake extends Common {
  kind: "number";
  target: number;
  limit: number;
  last: number;
  /**
   * A stand-in for the distance from target to limit, rounded down to a band of the public range. Offers are planned
   * with it, because steps that were a share of the true distance would give the limit away at the second offer.
   */
  span: number;
}

export interface OptionStake extends Common {
  kind: "options";
  allowed: number[];
}

export type Stake = NumberStake | OptionStake;

function numberStake(term: NumberTerm, wish: Wish | undefined, weight: number): NumberStake {
  const last = stepsTo(term, term.max);
  const high = wish?.want === "high";
  const turn = (steps: number): number => (high ? last - steps : steps);
  const lastPlaceWithin = (bound: number): number => {
    const steps = stepsTo(term, bound);
    return Math.max(0, turn(high && numberAt(term, steps) < bound ? steps + 1 : steps));
  };
  const bounds = wish ? boundsOf(term, wish) : { target: term.max, limit: term.max };
  const target = lastPlaceWithin(bounds.target);
  const limit = lastPlaceWithin(bounds.limit);
  let span = last - target;
  while (span > limit - target) span = Math.floor(span / BAND);
  // The true distance is near the middle of the stand-in's band.
  const scale = limit === last ? Math.max(1, span) : (span * (1 + BAND)) / 2 + 1;
  return {
    kind: "number",
    term,
    weight,
    target,
    limit,
    last,
    span,
    placeOf: (value) => turn(Math.round((Number(value) - term.min) / term.step)),
    valueAt: (place) => numberAt(term, turn(place)),
    lossAt: (place) => Math.max(0, place - target) / scale,
  };
}

function optionStake(term: OptionTerm, wish: Wish | undefined, weight: number): OptionStake {
  const scores = term.options.map((option) => scoreOf(term, wish, option));
  const best = Math.max(...scores.map((score) => score ?? 0));
  return {
    kind: "options",
    term,
    weight,
    allowed: scores.flatMap((score, place) => (score === null ? [] : [place])),
    placeOf: (value) => term.options.indexOf(String(value)),
    valueAt: (place) => term.options[place] ?? "",
    lossAt: (place) => best - (scores[place] ?? best - 1),
  };
}

export function stakesOf(terms: readonly Term[], mandate: Mandate): Stake[] {
  const weights = sum(terms.map(({ key }) => weightOf(entryOf(mandate, key))));
  return terms.map((term) => {
    const wish = entryOf(mandate, term.key);
    const weight = weights > 0 ? weightOf(wish) / weights : 0;
    return "options" in term ? optionStake(term, wish, weight) : numberStake(term, wish, weight);
  });
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function mean(numbers: readonly number[]): number {
  return sum(numbers) / Math.max(1, numbers.length);
}
