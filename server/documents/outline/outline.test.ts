import { expect, test } from "vitest";
import { findClauses } from "./find-clause";
import { outlineOf } from "./outline";

const TEXT = [
  "# Supply Agreement",
  "## 7. Fees",
  "**7.4** **Late payment.** Interest runs:",
  "(a) from the due date;",
  "(b) on these sums:",
  "(i) fees;",
  "(ii) costs.",
  "2.5 percent is the rate.",
  "```\n8. Only an example\n```",
  "## Schedule A",
  "1. Café hours",
].join("\r\n\r\n");

test("headings and numbered paragraphs are clauses, and figures and code are not", () => {
  expect(outlineOf(TEXT).map(({ name, level }) => `${level} ${name}`)).toEqual([
    "1 Supply Agreement",
    "2 7",
    "3 7.4",
    "4 7.4(a)",
    "4 7.4(b)",
    "5 7.4(b)(i)",
    "5 7.4(b)(ii)",
    "2 Schedule A",
    "3 1",
  ]);
});

test.each([
  ["Section 7.4 (b)", "7.4(b)"],
  ["§ 7.4.b.", "7.4(b)"],
  ["7.4(a)(iv)", "7.4(a)"],
  ["LATE PAYMENT", "7.4"],
  ["schedule a", "Schedule A"],
  ["cafe", "1"],
  ["7.5", undefined],
])("%j finds the clause %j", (wanted, name) => expect(findClauses(outlineOf(TEXT), wanted)[0]?.name).toBe(name));
