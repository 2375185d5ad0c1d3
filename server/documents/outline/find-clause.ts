import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { withoutAccents, withoutMarks } from "../../platform/typography";
import type { Clause } from "./outline";

const LISTED_CLAUSES = 20;
const MOST_MATCHES = 100;

/** "Section 7.4 (b)", "7.4(b)." and "7.4.b" have one key. Letter case counts only where it tells two clauses apart. */
function keyOf(name: string): string {
  const plain = withoutAccents(withoutMarks(name)).replace(
    /^[#\s]*(?:(?:section|clause|article|art\.|§)\s*(?=\d))?/i,
    "",
  );
  return plain.replace(/[\s.():]+/g, " ").trim();
}

interface Keys {
  number: string | null;
  /** These two are in lower case. */
  heading: string;
  names: string[];
}

/** One call may look up a hundred clauses, so each clause's keys are worked out once. */
const knownKeys = new WeakMap<Clause, Keys>();

function keysOf(clause: Clause): Keys {
  const { name, number, heading } = clause;
  const keys = knownKeys.get(clause) ?? {
    number: number && keyOf(number),
    heading: keyOf(heading).toLowerCase(),
    names: [name, number ?? "", heading, `${number} ${heading}`].map((each) => keyOf(each).toLowerCase()),
  };
  knownKeys.set(clause, keys);
  return keys;
}

/** Returns the first few clauses that a number or a heading names, with the best match first. */
export function findClauses(outline: readonly Clause[], wanted: string): Clause[] {
  const key = keyOf(wanted);
  const [lower, isWord] = [key.toLowerCase(), /\p{L}{3}/u.test(key)];
  // "(ii)" often runs on inside the paragraph of its clause, so the nearest clause around it is given.
  const around = wanted.includes("(") ? keyOf(wanted.replace(/\([^()]*\)\W*$/, "")) : undefined;
  const tests: ((keys: Keys) => boolean)[] = [
    ({ number }) => number === key,
    ({ names }) => names.includes(lower),
    ({ number }) => number === around,
    ({ heading }) => isWord && heading.includes(lower),
  ];
  for (const test of key ? tests : []) {
    const found = outline.filter((clause) => test(keysOf(clause)));
    if (found.length > 0) return found.slice(0, MOST_MATCHES);
  }
  return [];
}

export function refuseUnknownClause(outline: readonly Clause[], wanted: string, field: string): never {
  const names = outline.filter(({ level }) => level <= 2).slice(0, LISTED_CLAUSES);
  const has =
    names.length > 0
      ? `It begins with ${names.map(({ name }) => quoted(name)).join(", ")}`
      : "It has no headings or numbers";
  throw new Refusal("clause_not_found", `The document has no clause ${quoted(wanted)}. ${has}.`, { field });
}
