import fc from "fast-check";

// Contracts in many spellings of Markdown, and edits to them.

export const SUPPLY = [
  "#   Supply Agreement",
  "",
  "Between **Acme Ltd** (the *Supplier*) and Birch GmbH,  under the [terms of use](https://example.com/terms#use).",
  "",
  "",
  "## 1. Payment ##",
  "",
  "1.1 Payment is due in 30 days. Late sums bear interest",
  "at 4% a year, as `rate_table` says.",
  "",
  "    (a) Disputed sums may be ~~withheld~~ deferred.",
  "",
  "7.  The Supplier delivers to the dock.",
  "9.  The Customer inspects the goods.",
  "",
  "- pallets are returned",
  "  - within a week",
  "- crates are kept",
  "",
  "Item     | Quantity |    Price",
  ":--------|:--------:|--------:",
  "Widgets  |    10    | 1,200.50",
  "Gaskets<br>(spare) | 4 |   80.00",
  "",
  "> Liability is unlimited for fraud.",
  "",
  "---",
  "",
  "```",
  "IBAN  DE00 1234",
  "```",
  "",
  "يلتزم المورد بتسليم البضائع إلى Birch GmbH خلال 14 يوماً.",
  "",
  "買主は商品を検査する。",
  "",
  "Signed: ________   CURRENT & <final>",
  "",
].join("\r\n");

const VOCABULARY =
  "the Supplier Customer shall may not pay deliver goods invoice within days notice 30 45 1,200.50 (net) fees, party’s and of Größe 契約 שלום".split(
    " ",
  );
const phrase = fc.array(fc.constantFrom(...VOCABULARY), { minLength: 2, maxLength: 9 }).map((words) => words.join(" "));

const SPELLINGS = [
  (a, b) => `${a} ${b}.`,
  (a, b) => `${a}.  ${b}   `,
  (a, b) => `## ${a} ${b}`,
  (a, b) => `###   ${a} ${b} ###`,
  (a, b) => `**${a} term** is ${b}`,
  (a, b) => `${a} is *so ${b} then* here`,
  (a, b) => `${a}\n${b}`,
  (a, b) => `    (a) ${a} ${b}`,
  (a, b) => `\t(ii) ${a} ${b}`,
  (a, b) => `- ${a}\n- also ${b}`,
  (a, b) => `* ${a}\n*   also ${b}`,
  (a, b) => `3) ${a}\n7) also ${b}`,
  (a, b) => `> ${a}\n> also ${b}`,
  (a, b) => `${a} [see ${b}](https://example.com/a) and <https://example.com/b>`,
  (a, b) => `${a} \`code ${b}\` it`,
  (a, b) => `| Name | Sum |\n|---|--:|\n| ${a} | ${b} |`,
  (a, b) => `Name   | Sum | Due\n:--- | --- | ---\n${a}   |  ${b} | soon`,
];

const clause = fc.record({
  spelling: fc.nat(SPELLINGS.length - 1),
  a: phrase,
  b: phrase,
  gap: fc.constantFrom("\n\n", "\n\n\n", "\n \n"),
});

/** Each clause opens with a word of its own, so that a test can tell which one it sees. */
const spell = ({ spelling, name, a, b }, ending = "\n") =>
  SPELLINGS[spelling](`${name} ${a}`, b).replaceAll("\n", ending);

const textOf = (clauses, ending) =>
  clauses.map((each) => spell(each, ending) + each.gap.replaceAll("\n", ending)).join("");

function edited(kinds) {
  const edit = fc.record({ kind: fc.constantFrom("keep", "keep", ...kinds), other: clause });
  const drafts = fc.array(fc.tuple(clause, edit), { minLength: 1, maxLength: 7 });
  return fc.tuple(drafts, fc.constantFrom("\n", "\r\n")).map(([pairs, ending]) => {
    const named = pairs.map(([each, change], index) => [{ ...each, name: `Clause${index}` }, change]);
    const after = named.flatMap(
      ([each, { kind, other }], index) =>
        ({
          keep: [each],
          reword: [{ ...each, b: `${other.b} ${each.b.split(" ").at(-1)}` }],
          remove: [],
          add: [{ ...other, name: `Added${index}` }, each],
          respell: [{ ...each, spelling: other.spelling }],
        })[kind],
    );
    return {
      before: `${textOf(
        named.map(([each]) => each),
        ending,
      )}The end.`,
      after: `${textOf(after, ending)}The end.`,
      untouched: named.filter(([each]) => after.includes(each)).map(([each]) => spell(each, ending)),
    };
  });
}

export const rewordedContract = edited(["reword"]);
export const editedContract = edited(["reword", "remove", "add", "respell"]);
