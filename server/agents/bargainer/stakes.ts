// A stake is one term as this side sees it. The bargainer counts in places: a number's place is how many steps it lies
// from this side's best end of the range, so a higher place is a concession. An option's place is its index.
import {
  entryOf,
  numberAt,
  stepsTo,
  valueFor,
  type NumberTerm,
  type OptionTerm,
  type Term,
  type Value,
  type Values,
} from "../../room/terms/terms";
import { boundsOf, scoreOf, weightOf, type Mandate } from "./mandate";
import type { Wish } from "./mandate.inputs";

/** Limits whose distances from the target are within this ratio of each other can share a `span`. */
const BAND = 1.5;

interface Common {
  term: Term;
  placeOf: (value: Value) => number;
  valueAt: (place: number) => Value;
  /** How much worth this side gives up at a place, compared with its best one. */
  costAt: (place: number) => number;
}

export interface NumberStake extends Common {
  kind: "number";
  target: number;
  limit: number;
  last: number;
  /** False for a term that the mandate leaves out, where neither direction is a concession. */
  matters: boolean;
  /**
   * The distance from target to limit, rounded down to one of a few sizes that depend only on the public range. Offers
   * are planned with it, because steps that were a share of the true distance would give the limit away.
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
  return {
    kind: "number",
    term,
    matters: wish !== undefined,
    target,
    limit,
    last,
    span,
    placeOf: (value) => turn(Math.round((Number(value) - term.min) / term.step)),
    valueAt: (place) => numberAt(term, turn(place)),
    costAt: (place) => (weight * Math.max(0, place - target)) / Math.max(1, span),
  };
}

function optionStake(term: OptionTerm, wish: Wish | undefined, weight: number): OptionStake {
  const scores = term.options.map((option) => scoreOf(term, wish, option));
  const best = Math.max(...scores.map((score) => score ?? 0));
  return {
    kind: "options",
    term,
    allowed: scores.flatMap((score, place) => (score === null ? [] : [place])),
    placeOf: (value) => term.options.indexOf(String(value)),
    valueAt: (place) => term.options[place] ?? "",
    costAt: (place) => weight * (best - (scores[place] ?? -1)),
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

/** An offer, as one place for each term. */
export type Places = number[];

export function placesOf(stakes: Stake[], values: Values): Places {
  return stakes.map((stake) => stake.placeOf(valueFor(stake.term, values)));
}

export function valuesOf(stakes: Stake[], places: Places): Values {
  return Object.fromEntries(stakes.map((stake, index) => [stake.term.key, stake.valueAt(placeAt(places, index))]));
}

export function placeAt(places: Places, index: number): number {
  return places[index] ?? 0;
}

export function costOf(stakes: Stake[], places: Places): number {
  return stakes.reduce((total, stake, index) => total + stake.costAt(placeAt(places, index)), 0);
}

export function isAllowed(stakes: Stake[], places: Places): boolean {
  return stakes.every((stake, index) => {
    const place = placeAt(places, index);
    return stake.kind === "number" ? place <= stake.limit : stake.allowed.includes(place);
  });
}

export function isSame(one: Places, other: Places): boolean {
  return one.every((place, index) => place === other[index]);
}

/** Sums of weights and scores are inexact, so a smaller difference than this is none. */
export const ROUNDING = 1e-9;

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function mean(numbers: readonly number[]): number {
  return sum(numbers) / Math.max(1, numbers.length);
}
