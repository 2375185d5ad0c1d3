import fc from "fast-check";
import { expect, test } from "vitest";
import { isConflict, mergeLists, mergeTexts, settledText } from "./merge";

function merge(base, mine, theirs) {
  const chunks = mergeTexts({ base, mine, theirs });
  return { conflicts: chunks.filter(isConflict), settled: (choice) => settledText(chunks, () => choice) };
}

const lease = (a, b) => `## A\n\nRent: ${a}\n\n## B\n\nRent: ${b}\n`;

test("two edits of one clause conflict there, and leave an equal clause alone", () => {
  const { conflicts, settled } = merge(lease(500, 500), lease(450, 500), lease(550, 500));
  expect(conflicts).toEqual([{ base: ["Rent: 500"], mine: ["Rent: 450"], theirs: ["Rent: 550"] }]);
  expect(settled("mine")).toBe(lease(450, 500));
  expect(settled("theirs")).toBe(lease(550, 500));
  expect(settled("both")).toBe(lease("550\nRent: 450", 500));
});

test.each([
  ["equal clauses", lease(500, 500), lease(450, 500), lease(500, 550), lease(450, 550)],
  ["neighbouring lines", "a\nb", "A\nb", "a\nB", "A\nB"],
  ["neighbouring lines that are equal", "r\nr\nr", "x\nr\nr", "r\ny\nr", "x\ny\nr"],
  ["a new paragraph and another one", "a\n\nb\n\nc", "a\n\nnew\n\nb\n\nc", "a\n\nb\n\nC", "a\n\nnew\n\nb\n\nC"],
  ["one line in the same way", "a\nb", "a\nB", "a\nB", "a\nB"],
])("edits of %s merge cleanly", (_, base, mine, theirs, merged) => {
  const { conflicts, settled } = merge(base, mine, theirs);
  expect([conflicts, settled("mine")]).toEqual([[], merged]);
});

test.each([
  ["a line that the other removed", "a\nb\nc", "a\nc", "a\nB\nc"],
  ["a clause that the other moved", "A\nr\nB\nr", "B\nr\nA\nr", "A\n550\nB\nr"],
  ["one of several equal lines, beside a new line", "r\nr\nr", "x\nr\nr\nnew", "r\ny\nr"],
  ["a first draft beside another", "", "a\n\nb", "c\n\nd"],
])("an edit of %s is one conflict", (_, base, mine, theirs) => {
  expect(merge(base, mine, theirs).conflicts).toHaveLength(1);
});

// Few different lines make many equal ones, which is what misleads a merge.
const line = fc.constantFrom("Rent: 500", "Deposit: 900", "");

test("a reworded line stays where it was written, and conflicts only with another rewording of itself", () => {
  const rows = fc.array(fc.record({ line, byMe: fc.boolean(), byThem: fc.boolean() }), { minLength: 2, maxLength: 14 });
  const property = fc.property(rows, (all) => {
    const textOf = (write) => all.map((row, index) => write(row, index) || row.line).join("\n");
    const mine = ({ byMe }, index) => byMe && `mine ${index}`;
    const theirs = ({ byThem }, index) => byThem && `theirs ${index}`;
    const { conflicts, settled } = merge(
      textOf(() => false),
      textOf(mine),
      textOf(theirs),
    );
    expect(conflicts).toHaveLength(all.filter(({ byMe, byThem }) => byMe && byThem).length);
    expect(settled("mine")).toBe(textOf((row, index) => mine(row, index) || theirs(row, index)));
    expect(settled("theirs")).toBe(textOf((row, index) => theirs(row, index) || mine(row, index)));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("no new line is lost, and a text that only one writer changed is that writer's", () => {
  const edited = (own) => fc.array(fc.oneof(line, fc.constant(own)), { minLength: 1, maxLength: 12 });
  const property = fc.property(fc.array(line, { minLength: 2 }), edited("mine"), edited("theirs"), (...lists) => {
    const [base, mine, theirs] = lists.map((lines) => lines.join("\n"));
    const count = (text, word) => text.split(word).length;
    const both = merge(base, mine, theirs).settled("both");
    expect([count(both, "mine"), count(both, "theirs")]).toEqual([count(mine, "mine"), count(theirs, "theirs")]);
    expect(merge(base, mine, base).settled("theirs")).toBe(mine);
    expect(merge(base, base, theirs).settled("mine")).toBe(theirs);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a list keeps what either writer added, and loses what either removed", () => {
  const lists = { base: ["a", "b", "c"], mine: ["b", "c", "mine", "same"], theirs: ["a", "c", "theirs", "same"] };
  expect(mergeLists(lists, String)).toEqual(["c", "theirs", "same", "mine"]);
});
