import fc from "fast-check";
import { expect, test } from "vitest";
import { Follower } from "./follow";

// Every clause holds the same quotation, so following it to the wrong clause is as easy as it can be.

const QUOTE = "within 30 days";
const WORDS = "party fee notice term data goods service invoice claim breach price order site report loss".split(" ");

const words = fc.array(fc.constantFrom(...WORDS), { minLength: 2, maxLength: 6 }).map((each) => each.join(" "));
const clause = fc.record({ before: words, after: words });
const change = fc.record({
  kind: fc.constantFrom("insert", "delete", "move", "reword", "append", "unquote"),
  at: fc.nat(),
  to: fc.nat(),
  clause,
});

/** A clause has words of its own, as real ones have, and a number that changes as others come and go. */
const lineOf = ({ id, before, middle, after }, index) =>
  `${index + 1}. Clause${id} ${before} ${middle} ${after} end${id}.`;
const textOf = (clauses) => clauses.map(lineOf).join("\n\n");

function placeIn(clauses, id) {
  const index = clauses.findIndex((each) => each.id === id);
  if (clauses[index]?.middle !== QUOTE) return null;
  const text = textOf(clauses);
  const start = text.indexOf(QUOTE, text.indexOf(`Clause${id} `));
  return { start, end: start + QUOTE.length };
}

function changed(clauses, { kind, at, to, clause: fresh }, step) {
  const index = at % clauses.length;
  const [one, rest] = [clauses[index], clauses.toSpliced(index, 1)];
  if (kind === "insert") return clauses.toSpliced(index, 0, { ...fresh, id: `new${step}`, middle: QUOTE });
  if (kind === "delete") return rest.length > 0 ? rest : clauses;
  if (kind === "move") return rest.toSpliced(to % clauses.length, 0, one);
  const edits = { reword: { before: fresh.before }, append: { after: `${one.after} ${fresh.after}` } };
  return clauses.with(index, { ...one, ...(edits[kind] ?? { middle: "at once" }) });
}

const contract = fc
  .array(clause, { minLength: 2, maxLength: 10 })
  .map((clauses) => clauses.map((each, id) => ({ ...each, id, middle: QUOTE })));

function expectFollowed(from, to, ids) {
  const follower = new Follower(textOf(from), textOf(to));
  for (const id of ids) expect(follower.follow(placeIn(from, id)), `clause ${id}`).toEqual(placeIn(to, id));
}

const quoting = (clauses) => clauses.filter(({ middle }) => middle === QUOTE).map(({ id }) => id);

test("a quotation stays with its own clause through each change, and is gone only when its words are", () => {
  const property = fc.property(contract, fc.array(change, { maxLength: 8 }), (first, changes) => {
    changes.reduce((from, each, step) => {
      const to = changed(from, each, step);
      expectFollowed(from, to, quoting(from));
      return to;
    }, first);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a quotation in a clause that nobody touched outlives any number of changes to the others", () => {
  const property = fc.property(contract, fc.array(change, { maxLength: 12 }), (from, changes) => {
    const to = changes.reduce(changed, from);
    expectFollowed(from, to, quoting(from.filter((each) => to.includes(each))));
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test("a place is always one of the quoted words, whatever the two texts are", () => {
  const text = fc.array(fc.constantFrom("a", "b", "ab", "1. ", " ", "\n", "\r\n", "😀"), { maxLength: 30 });
  const property = fc.property(text, text, fc.constantFrom("ab", "b", "😀"), (before, after, quote) => {
    const [from, to] = [before.join(""), after.join("")];
    const start = from.indexOf(quote);
    const place = start === -1 ? null : new Follower(from, to).follow({ start, end: start + quote.length });
    if (place) expect(to.slice(place.start, place.end)).toBe(quote);
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

test.each([
  [
    "its paragraph is split",
    "The fee is due in 30 days. Late sums bear interest.",
    "The fee is due in 30 days.\n\nLate sums bear interest.",
    "bear interest",
    "bear interest",
  ],
  ["its quotes are curled", 'The "Fee" is due.', "The “Fee” is now due.", '"Fee"', "“Fee”"],
  ["it becomes part of a larger figure", "Pay in 30 days.", "Pay in 130 days.", "30 days", null],
  [
    "its clause is replaced by another with the same words",
    "A.\n\nPay the fee in 30 days.\n\nB.",
    "A.\n\nB.\n\nEither party may leave after 30 days have passed.",
    "30 days",
    null,
  ],
])("a quotation is followed rightly when %s", (_, from, to, quote, expected) => {
  const start = from.indexOf(quote);
  const place = new Follower(from, to).follow({ start, end: start + quote.length });
  expect(place && to.slice(place.start, place.end)).toBe(expected);
});
