import Big from "big.js";
import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { Spelling } from "./figures";

export type NumberTerm = {
  key: string;
  unit?: string;
  min: number;
  max: number;
  step: number;
  /** Set if the term is a figure that a party marked in the text. */
  spelling?: Spelling;
};
export type OptionTerm = { key: string; options: string[] };
export type Term = NumberTerm | OptionTerm;
export type Value = number | string;
export type Values = Record<string, Value>;

/** A number in full, never with an exponent. */
export function decimal(number: number): string {
  return Big(number).toFixed();
}

/** Reads an object whose keys are a room's own words, so that a key like `constructor` finds nothing inherited. */
export function entryOf<Entry>(record: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function invalidField(field: string, problem: string): Refusal {
  return new Refusal("invalid_request", `\`${field}\` ${problem}.`, { field });
}

export function listKeys(terms: readonly Term[]): string {
  return terms.map(({ key }) => `\`${key}\``).join(", ");
}

export function refuseUnknownKeys(terms: readonly Term[], record: object, field: string): void {
  const unknown = Object.keys(record).find((name) => !terms.some(({ key }) => key === name));
  if (unknown === undefined) return;
  const known = terms.length > 0 ? `whose terms are ${listKeys(terms)}` : "which has none";
  throw invalidField(`${field}.${unknown.slice(0, 40).toWellFormed()}`, `is not a term of this room, ${known}`);
}

export function rangeProblem({ min, max }: NumberTerm, number: number): string | undefined {
  return number >= min && number <= max ? undefined : `must be from ${decimal(min)} to ${decimal(max)}`;
}

/** How many whole steps fit between the term's `min` and a number. */
export function stepsTo({ min, step }: NumberTerm, number: number): number {
  const distance = Big(number).minus(min);
  return distance.minus(distance.mod(step)).div(step).toNumber();
}

export function numberAt({ min, step }: NumberTerm, steps: number): number {
  return Big(step).times(steps).plus(min).toNumber();
}

export function valueProblem(term: Term, value: Value): string | undefined {
  if ("options" in term) {
    const isOption = typeof value === "string" && term.options.includes(value);
    return isOption ? undefined : `must be one of ${term.options.map(quoted).join(", ")}`;
  }
  if (typeof value !== "number") return "must be a number";
  const outside = rangeProblem(term, value);
  if (outside) return outside;
  const below = numberAt(term, stepsTo(term, value));
  if (below === value) return undefined;
  return `must go in steps of ${decimal(term.step)} from ${decimal(term.min)}, as ${decimal(below)} does`;
}

/** Refuses values unless there is a good one for each term and no other. They come back in the terms' order. */
export function checkValues(terms: readonly Term[], values: Values): Values {
  refuseUnknownKeys(terms, values, "values");
  return Object.fromEntries(
    terms.map((term) => {
      const value = valueFor(term, values);
      const problem = valueProblem(term, value);
      if (problem) throw invalidField(`values.${term.key}`, problem);
      return [term.key, value];
    }),
  );
}

export function valueFor({ key }: Term, values: Values): Value {
  const value = entryOf(values, key);
  if (value === undefined) throw invalidField(`values.${key}`, "is required");
  return value;
}
