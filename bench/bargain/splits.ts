// Problems of dividing items, in the form of the Deal or No Deal data.
import { z } from "zod";
import type { Mandate } from "../../server/agents/bargainer/mandate";
import { sum } from "../../server/agents/bargainer/stakes";
import type { Problem } from "./problems";

const amounts = z.array(z.int().min(0));
export const splitSchema = z
  .object({
    counts: z.array(z.int().min(1)).min(1).max(12),
    values: z.tuple([amounts, amounts]),
    people: amounts.nullish(),
  })
  .refine(
    ({ counts, values, people }) => [...values, people ?? counts].every(({ length }) => length === counts.length),
    "`values` and `people` must have a number for each of `counts`",
  )
  .refine(({ counts }) => counts.reduce((ways, count) => ways * (count + 1), 1) <= 1e5, "Too many ways to divide");

export type Split = z.infer<typeof splitSchema>;

/** Each term is the first side's share of one kind of item. */
export function problemOf({ counts, values }: Split): Problem {
  const mandate = (want: "high" | "low", each: number[]): Mandate =>
    Object.fromEntries(counts.map((count, kind) => [`item${kind}`, { want, weight: count * (each[kind] ?? 0) }]));
  return {
    terms: counts.map((max, kind) => ({ key: `item${kind}`, min: 0, max, step: 1 })),
    mandates: [mandate("high", values[0]), mandate("low", values[1])],
  };
}

export function pointsOf({ counts, values }: Split, shares: number[]): [number, number] {
  return [
    sum(shares.map((share, kind) => share * (values[0][kind] ?? 0))),
    sum(shares.map((share, kind) => ((counts[kind] ?? 0) - share) * (values[1][kind] ?? 0))),
  ];
}

/** No other split gives one side more and the other no less. */
export function isParetoOptimal(split: Split, shares: number[]): boolean {
  const [first, second] = pointsOf(split, shares);
  const all = split.counts.reduce<number[][]>(
    (begun, count) => begun.flatMap((some) => Array.from({ length: count + 1 }, (_, share) => [...some, share])),
    [[]],
  );
  return !all
    .map((other) => pointsOf(split, other))
    .some(([a, b]) => a >= first && b >= second && a + b > first + second);
}
