import { boundsOf, keysPastLimit, type Mandate } from "../agents/bargainer/mandate";
import { showValue } from "../room/terms/term-text";
import { entryOf, type Term, type Values } from "../room/terms/terms";
import type { PastLimit } from "./seat.types";

/** Names each limit that these values pass. The page's offer form uses it too, while the person types. */
export function pastLimitsOf(terms: readonly Term[], mandate: Mandate | null, values: Values | null): PastLimit[] {
  if (!mandate || !values) return [];
  const past = keysPastLimit(terms, mandate, values);
  return terms
    .filter(({ key }) => past.includes(key))
    .map((term) => {
      const { key } = term;
      const limit =
        "options" in term ? null : showValue(term, { [key]: boundsOf(term, entryOf(mandate, key) ?? {}).limit });
      return { key, value: showValue(term, values), limit };
    });
}
