import { firstIndexPast } from "../../platform/binary-search";
import { changedWords, type Range } from "./compare";

/** Who made a change, and when. */
export interface Credit {
  author: string;
  date: string;
}

/** A version on the way from one text to another. */
export interface Step extends Credit {
  text: string;
  /** The suggestions that this version accepted, each with the place of its words in the text before. */
  suggestions?: (Credit & { range: Range })[];
}

/** Says who changed the text at an offset, or nearest to it. */
export type CreditAt = (offset: number) => Credit;

/** Holds for each character the number of a credit, counted from 1, or 0 for none. */
type Credited = Int32Array;

function nearestIn(text: string, credited: Credited, credits: Credit[], fallback: Credit): CreditAt {
  const places: number[] = [];
  credited.forEach((credit, at) => credit && places.push(at));
  return (offset) => {
    const own = credits[(credited[offset] ?? 0) - 1];
    if (own) return own;
    const next = firstIndexPast(places, (at) => at < offset);
    // A change in the same line is nearer than any other.
    const distance = (at: number): number => {
      const between = text.slice(Math.min(at, offset), Math.max(at, offset) + 1);
      return between.length + (between.includes("\n") ? text.length : 0);
    };
    const [nearest = -1] = places.slice(Math.max(0, next - 1), next + 1).sort((a, b) => distance(a) - distance(b));
    return credits[(credited[nearest] ?? 0) - 1] ?? fallback;
  };
}

function creditFor({ author, date, suggestions = [] }: Step, [start, end]: Range): Credit {
  const distance = ({ range }: { range: Range }): number => Math.max(start, range[0]) - Math.min(end, range[1]);
  const [nearest] = suggestions.toSorted((one, other) => distance(one) - distance(other));
  return nearest ? { author: nearest.author, date: nearest.date } : { author, date };
}

/**
 * Follows every word from the first text through each step. The Markdown is followed and not what it shows, because
 * parsing up to 200 versions would take seconds.
 */
export function traceAuthors(first: string, steps: [...Step[], Step]): { removed: CreditAt; added: CreditAt } {
  const credits: Credit[] = [];
  const removed: Credited = new Int32Array(first.length);
  let text = first;
  let added: Credited = new Int32Array(first.length);
  /** Where each character stood in the first text, or -1. */
  let origins = Int32Array.from(removed, (_, at) => at);
  let last: Credit = steps[0];

  for (const step of steps) {
    if (step.text === text) continue;
    const [nextAdded, nextOrigins] = [new Int32Array(step.text.length), new Int32Array(step.text.length).fill(-1)];
    const keep = (start: number, end: number, to: number): void => {
      nextAdded.set(added.subarray(start, end), to);
      nextOrigins.set(origins.subarray(start, end), to);
    };
    let [from, to] = [0, 0];
    const cuts: [at: number, credit: number][] = [];
    for (const { before, after } of changedWords(text, step.text)) {
      keep(from, before[0], to);
      [from, to] = [before[1], after[1]];
      const credit = credits.push((last = creditFor(step, before)));
      nextAdded.fill(credit, ...after);
      for (const origin of origins.subarray(...before)) if (origin >= 0) removed[origin] = credit;
      // Adding a mark or removing one changes the look of the word beside it, so that word needs an author too.
      const neighbour = origins[Math.max(0, before[0] - 1)] ?? -1;
      if (before[0] === before[1] && neighbour >= 0) removed[neighbour] ||= credit;
      if (after[0] === after[1]) cuts.push([Math.max(0, after[0] - 1), credit]);
    }
    keep(from, text.length, to);
    for (const [at, credit] of cuts) nextAdded[at] ||= credit;
    [text, added, origins] = [step.text, nextAdded, nextOrigins];
  }
  return { removed: nearestIn(first, removed, credits, last), added: nearestIn(text, added, credits, last) };
}
