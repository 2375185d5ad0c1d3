import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Markdown } from "./markdown";
import { SourceView } from "./source-view";

const client = new QueryClient();
const markupOf = (text, isDocument = false) =>
  renderToStaticMarkup(
    <QueryClientProvider client={client}>
      <Markdown text={text} isDocument={isDocument} />
    </QueryClientProvider>,
  );

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };
const textIn = (markup) =>
  markup
    .replace(/<button.*?<\/button>|<p class="text-muted[^>]*>Shown as plain text.*?<\/p>/g, "")
    .replace(/<\/?(p|div|li|td|th|br|hr|pre|ul|ol|blockquote)\b[^>]*>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&[^;]+;/g, (entity) => ENTITIES[entity]);
const shown = (text, isDocument = false) => textIn(markupOf(text, isDocument)).replace(/\s+/g, " ").trim();

it.each([
  "3*40*12",
  "2*3 and 4*5, a*b*c, x**2 + y**2, a**b + c**d, 2**3**4",
  "(1+2)*(3+4)*5 and $3*$4*$5 and 5%*2*1.5*.5",
  "a_b_c, src/*.ts and lib/*.js, pkg/__init__.py, **/*.md and **/*.txt",
  "~5 to ~7, 1~~2~~3",
  "[Deposit]: non-refundable",
  '[terms]: https://example.com/terms "Void after May"',
  "1. a\n4. b\n7. c",
  "007) a\n007) b",
  "[the patch](src/fix.ts) ![plan](plan.png 'Second floor') [run](javascript:alert(1))",
  "- 5\n- $20",
  "+ 3",
  "> 100\n>= 5",
  "#1",
  "#",
  "&copy; &#8238; &amp; <b>bold</b> <!-- aside --> a<br>b",
  String.raw`\\server\share C:\Users\.ssh`,
  String.raw`C:\temp\_new\*.txt, C:\*.bak and \d+\.\d+`,
  "Date: __/__/____, __main__",
  "Card 4111-****-****-1111, COUNT(*) and SUM(*), O`Brien and D`Arcy",
  "- EUR 500",
  "https://xn--e1afmkfd.example/a%20b%E8%AD%B0 https://пример.example/議",
])("shows %j as written", (text) => {
  for (const isDocument of [false, true]) expect(shown(text, isDocument)).toBe(text.replace(/\s+/g, " "));
});

it.each([
  ["|a|b|\n|-|-|\n|1|2|3|**4**|", "a b 1 2 3 4"],
  ["> |a|\n> |-|\n> |x\\|y|z|", "a x|y z"],
  ['[terms](https://example.com "Void after May")', "terms “Void after May”"],
  ["![a plan](https://example.com/a.png 'Draft')", "a plan “Draft”"],
  ["[Ask](mailto:a@example.com)", "Ask (mailto:a@example.com)"],
  ["[terms][Old]\n\n[old]: https://example.com", "terms[Old] [old]: https://example.com"],
  ["[1](https://example.com)[2](https://example.org)", "1 2"],
  ["```js unless late\npay()\n```", "js unless late pay()"],
  ["\uFEFF# Terms\r\n\r\n1. Pay\r\n", "Terms 1. Pay"],
])("formats %j and keeps its words", (text, expected) => {
  expect(shown(text)).toBe(expected);
});

it.each([
  ["**「重要」**です", "<strong>「重要」</strong>です"],
  ["合計は**5**個、*注意*です", "<strong>5</strong>個、<em>注意</em>です"],
  ["**$5**/month, (*net*), ~~9~~", "<strong>$5</strong>/month, (<em>net</em>), <s>9</s>"],
  ["**Total (net)**: **yes**/**no**", "<strong>Total (net)</strong>: <strong>yes</strong>/<strong>no</strong>"],
  ["|a|\n|-|\n|1<br>2<BR />`<br>`|", "1<br/>2<br/><code>&lt;br&gt;</code>"],
  ["1. a\n4. b", '<li value="4"><span>4. </span>'],
  ["- one\n- two", "<li>one</li>"],
  ["- one\n  - two\n- three", '<li>one<ul dir="auto"><li>two</li></ul></li>'],
  ["## Fees ##", 'data-heading="h2">Fees</p>'],
  [
    '**"Fees"** and ***all*** of **§ 5**',
    "<strong>&quot;Fees&quot;</strong> and <em><strong>all</strong></em> of <strong>§ 5</strong>",
  ],
  ["a\n\n---\n\nb", "<hr/>"],
  ["> Quoted", "<blockquote"],
  ["\uF0FE Pets \uF0A8 Smoking", "☑ Pets ☐ Smoking"],
])("formats %j as its writer meant", (text, markup) => {
  for (const isDocument of [false, true]) expect(markupOf(text, isDocument)).toContain(markup);
});

it.each([
  ["_soon_", "<em>soon</em>"],
  [String.raw`\*not\* a\_b`, "*not* a_b"],
  ["* one", "<li>one</li>"],
  ["    pay()", "<pre"],
  ["Title\n===", 'data-heading="h1"'],
])("formats %j in a message, and leaves it as written in a document", (text, markup) => {
  expect(markupOf(text)).toContain(markup);
  expect(markupOf(text, true)).not.toContain(markup);
  expect(shown(text, true)).toBe(text.replace(/\s+/g, " ").trim());
});

it.each([
  "Signed:\n--------------\nAnn Lee",
  "Signed:\n\n______________\n\n- - - - -\n\n* * *\n\n~~~~~~~~\n\nAnn Lee",
  "Landlord | Tenant\n-------- | --------",
  "Rent: 900*\n\n* Without heating\n** Without water",
  "*Subject to survey\nPrice (net)*",
  "# of seats: 4",
  "The folder is D:\\\nand no other",
])("shows the document %j as written", (text) => {
  expect(shown(text, true)).toBe(text.replace(/\s+/g, " "));
  expect(markupOf(text, true)).not.toMatch(/<pre|<hr|data-heading/);
});

it("keeps a document's mark at the end of a heading, and shows a bar in a cell", () => {
  expect(shown("## Order #\n\n|a|\n|-|\n|x\\|y|", true)).toBe("Order # a x|y");
});

it("shows as its source only the block that would lose a word", () => {
  const lossy = '[a](https://example.com "&copy; *me*")';
  expect(shown(`**Before**\n\n${lossy}\n\n**After**`)).toBe(`Before ${lossy} After`);
});

it("shows a link's address and hidden characters wherever they are in a document", () => {
  expect(shown("[terms](https://example.com/a)", true)).toBe("terms (https://example.com/a)");
  const places = ["a@b", "# @", "`@`", "```@\nx\n```", "```js\n@\n```", "|a|\n|-|\n|@|", "[a](https://example.com/@)"];
  for (const hidden of ["\u202E", "\uFEFF", "\f"]) {
    for (const place of [...places, `${">".repeat(99)}@`]) {
      const page = textIn(markupOf(place.replace("@", hidden), true));
      expect(page, place).toMatch(/⟦U\+\w{4}⟧/);
      expect(page, place).not.toContain(hidden);
    }
  }
});

it("gives the source with every mark and space", () => {
  const text = "\n# A  *b*\r\n\t<i>&amp;</i> ";
  expect(textIn(renderToStaticMarkup(<SourceView text={text} />))).toBe(`\n${text}\n`);
});

it.each(["![]()", "![](http://a)", "```\n```\n", "a\n\n", "- a\n", "1.\n", "*a* ", "a\u200B", "http://a.bc ", "#\n"])(
  "keeps a page of %j in proportion to its text",
  (unit) => {
    for (const length of [2_000, 49_900, 200_000]) {
      const markup = markupOf(unit.repeat(length / unit.length), true);
      expect(markup.length).toBeLessThan(Math.min(20_000 + 20 * length, 1_200_000));
    }
  },
);

it("formats a contract of 200,000 characters", () => {
  const clause = (n) => `${n}. **Term.** ${"The buyer pays the seller on delivery. ".repeat(2)}\n`;
  const contract = Array.from({ length: 2_100 }, (_, index) => clause(index + 1)).join("");
  expect(markupOf(contract, true)).toContain('<li value="2100">');
});

const ADDRESS = "https://example.com/path";
const MARKS = [
  ..."* ** *** _ __ ~ ~~ ` `` ``` ~~~ [ ] ( ) ]( ][ ]: ![ < > | \\ \\| \" ' # & ; : - + . = <!-- --> <b> 「 」".split(
    " ",
  ),
  ..."&amp; &#53; &copy; %41 mailto: a@b.co http://xn--p1ai.org/%E8%AD%B0 www.a.com".split(" "),
  ...[" ", " ", "\t", "\n", "\n", "\n\n", "\r\n", "\r", "    ", "\u00A0", "\n---\n", "\n===\n", "\n|-|-|\n", "\n> "],
];
const WRITING =
  String.raw`__/__/____ __main__ _a_ a_b \ \\ C:\a\_b\*.c \d+\.\d+ \[1\] 3*4 900* (*) "*" **/** *.md ~5 #4 -5 +/- <5 a|b [x] [___] O${"`"}Neil &amp; 5% $5 {a} ^ = ; ? @`.split(
    " ",
  );
const word = fc.oneof(
  fc.constantFrom("pay", "Not", "a", "é", "重要", "です", "שלום", "٣", "007", "1.50"),
  fc.nat(999).map(String),
);
const soup = fc
  .array(fc.oneof(word, fc.constantFrom(...MARKS, ...WRITING)), { maxLength: 12 })
  .map((all) => all.join(""));
const filled = (hole, ...forms) =>
  fc.tuple(fc.constantFrom(...forms), fc.array(hole, { minLength: 5, maxLength: 5 })).map(([form, fills]) => {
    let next = 0;
    return form.replace(/§/g, () => fills[next++]);
  });
const INLINE_FORMS = ["*§*", "**§**", "§*§*§", "_§_", "~~§~~", "`§`", "§ §", "§§", "<§>", "[§](§)", "![§](§ '§')"];
const LINK_FORMS = [`[§](${ADDRESS} )`, `[§](${ADDRESS} "§")`, `![§](${ADDRESS} (§))`, "[§][§]", "![§][a]", "[§][a]"];
const BLOCK_FORMS = ["§", "# § #", "§\n==", "> §\n§", "- §\n- §", "+ §\n  §", "3. §\n9. §", "01) §\n    1. §", "    §"];
const MORE_BLOCK_FORMS = ["```§\n§\n```", "[§]: § '§'", "[a]: http://b.org '§'", "|§|§|\n|-|-|\n|§|§|§|", "> - > §"];
const atom = fc.oneof({ arbitrary: word, weight: 3 }, soup);
const inline = filled(fc.oneof(atom, filled(atom, ...INLINE_FORMS)), ...INLINE_FORMS, ...LINK_FORMS);
const block = filled(fc.oneof(atom, inline), ...BLOCK_FORMS, ...MORE_BLOCK_FORMS);
const anyText = fc
  .array(fc.tuple(fc.oneof(block, filled(block, ...BLOCK_FORMS), soup), fc.constantFrom("\n", "\n\n")), {
    maxLength: 5,
  })
  .map((all) => all.flat().join(""));

/** A number must stand whole. A word may touch another, as in al**way**s. */
function firstMissing(text, page) {
  const units = (source) => source.match(/\p{N}+|\p{L}+/gu) ?? [];
  let from = 0;
  return units(text).find((unit) => {
    const pattern = new RegExp(/\p{N}/u.test(unit) ? `(?<!\\p{N})${unit}(?!\\p{N})` : unit, "gu");
    pattern.lastIndex = from;
    const found = pattern.test(page);
    from = pattern.lastIndex;
    return !found;
  });
}

it("puts every word and number of any text on the page, in its order", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(firstMissing(text, shown(text, true))).toBeUndefined();
      const withoutAddresses = text.replace(/\]\(\s*<?https?:\/\/\S*/g, " ");
      expect(firstMissing(withoutAddresses, shown(text))).toBeUndefined();
    }),
    { seed: 14, numRuns: 1_000 },
  );
});

it("puts on a document's page every character that none of its formatting is made of", () => {
  const substanceOf = (text) => text.replace(/\\+\||[\s#*~`<>|:!"'()[\]“”-]/g, "");
  fc.assert(
    fc.property(anyText, (text) => {
      // A citation prints its address once more, so the page may hold more than the text.
      const page = substanceOf(shown(text, true));
      let from = 0;
      expect([...substanceOf(text)].find((character) => !(from = page.indexOf(character, from) + 1))).toBeUndefined();
    }),
    { seed: 26, numRuns: 1_000 },
  );
});

const sentence = fc
  .array(fc.oneof(word, fc.constantFrom(...WRITING)), { minLength: 1, maxLength: 6 })
  .map((words) => words.join(" "));
const indentation = fc.constantFrom("", "", " ", "  ", "    ", "\t", "\t\t", "        ", "\t\t\t");

it("shows a document that has no formatting with all its marks", () => {
  const start = fc.constantFrom("", "", "(a) ", "1. ", "2.1\t", "* ", "** ", "+ ");
  const line = fc.oneof(
    { arbitrary: fc.tuple(indentation, start, sentence).map((all) => all.join("")), weight: 4 },
    fc.constantFrom("", "-----", "_____", "=====", "* * *", "~~~~~"),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 8 }), (lines) => {
      expect(shown(lines.join("\n"), true)).toBe(lines.join(" ").replace(/\s+/g, " ").trim());
    }),
    { seed: 26, numRuns: 1_000 },
  );
});

it("keeps the indentation of every clause", () => {
  const clause = fc.tuple(indentation, fc.constantFrom("\n", "\n\n"));
  fc.assert(
    fc.property(fc.array(clause, { minLength: 1, maxLength: 8 }), (clauses) => {
      const markup = markupOf(clauses.map(([indent, end]) => `${indent}(a) clause${end}`).join(""), true);
      const indents = [...markup.matchAll(/<p([^>]*)>(.*?)<\/p>/g)].flatMap(([, attributes, lines]) =>
        lines.split("<br/>").map(() => Number(/--indent:(\d+)/.exec(attributes)?.[1] ?? 0)),
      );
      expect(indents).toEqual(clauses.map(([indent]) => indent.replaceAll("\t", "    ").length));
    }),
    { seed: 26 },
  );
});
