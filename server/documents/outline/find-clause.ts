import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { withoutAccents, withoutMarks } from "../../platform/typography";
import type { Clause } from "./outline";

const LISTED_CLAUSES = 20;

/** "Section 7.4 (b)", "7.4(b)." and "7.4.b" have one key. Letter case counts only where it tells two clauses apart. */
function keyOf(name: string): string {
  const plain = withoutAccents(withoutMarks(name)).replace(
    /^[#\s]*(?:(?:section|clause|article|art\.|§)\s*(?=\d))?/i,
    "",
  );
  return plain.replace(/[\s.():]+/g, " ").trim();
}

/** Returns the clauses that a number or a heading names, with the best match first. */
export function findClauses(outline: readonly Clause[], wanted: string): Clause[] {
  const key = keyOf(wanted);
  const lower = key.toLowerCase();
  const tests: ((clause: Clause) => boolean)[] = [
    ({ number }) => number !== null && keyOf(number) === key,
    ({ name, number, heading }) =>
      [name, number ?? "", heading, `${number} ${heading}`].some((each) => keyOf(each).toLowerCase() === lower),
    // "(ii)" often runs on inside the paragraph of its clause, so the nearest clause around it is given.
    ({ number }) =>
      number !== null && wanted.includes("(") && keyOf(wanted.replace(/\([^()]*\)\W*$/, "")) === keyOf(number),
    ({ heading }) => /\p{L}{3}/u.test(lower) && keyOf(heading).toLowerCase().includes(lower),
  ];
  for (const test of key ? tests : []) {
    const found = outline.filter(test);
    if (found.length > 0) return found;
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
