import type { Place } from "../comment.types";

/** A suggestion names at most this many of its alternatives, which also bounds the work for a flood of them. */
const NAMED_ALTERNATIVES = 20;

/** Returns, by each suggestion's id, the others that are for some of the same words. */
export function alternativesAmong(suggestions: { id: string; place: Place | null }[]): Map<string, string[]> {
  const placed = suggestions
    .flatMap(({ id, place }) => (place ? { id, ...place, others: [] as string[] } : []))
    .sort((one, other) => one.start - other.start);
  for (const [index, one] of placed.entries()) {
    for (const later of placed.slice(index + 1, index + 1 + NAMED_ALTERNATIVES)) {
      if (later.start >= one.end) break;
      one.others.push(later.id);
      later.others.push(one.id);
    }
  }
  return new Map(placed.map(({ id, others }) => [id, others.slice(0, NAMED_ALTERNATIVES)]));
}
