import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Markdown } from "../markdown/markdown";
import { mapSource, shownPartOf, withoutSpace } from "../markdown/source-map";
import { sourcePlaceOf, wordsAt } from "./selected-words";
import { suggestionOf } from "./suggestion";

const client = new QueryClient();
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };

function shownOf(text) {
  const page = (
    <QueryClientProvider client={client}>
      <Markdown text={text} isDocument />
    </QueryClientProvider>
  );
  const words = renderToStaticMarkup(page).replace(/<button.*?<\/button>|<[^>]*>/g, "");
  return withoutSpace(words.replace(/&[^;]+;/g, (entity) => ENTITIES[entity]));
}

/** Selects the shown words between « and », and returns the text with the suggestion accepted. */
function suggest(marked, typed) {
  const map = mapSource(marked.replace(/[«»]/g, ""));
  const part = shownPartOf(map, { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 });
  return accepted(map, suggestionOf(map, sourcePlaceOf(map, part), typed));
}

const accepted = ({ source }, made) =>
  made && source.slice(0, made.start) + made.replacement + source.slice(made.start + made.quote.length);

it.each([
  ["Pay in **«30» days** or 30 weeks.", "14", "Pay in **14 days** or 30 weeks."],
  ["Pay in **thirty «days»** net.", "", "Pay in **thirty**  net."],
  ["Pay «**at once**».", "", "Pay ."],
  ["Pay in **thirty «days** net».", "weeks net", "Pay in **thirty weeks** net."],
  ["«The **Fees**.»", "The Charges.", "The **Charges**."],
  ["See «the [old terms](https://example.com/a)».", "the new terms", "See the [new terms](https://example.com/a)."],
  ["A **«b c»** d", "b\n\nc", "A b\n\nc d"],
  ["- -«a»\r\n- b", "x\ny", "- -x\r\ny\r\n- b"],
  ["One «*two*\r\n\r\n**three»** four", "two three", "One *two* **three** four"],
  ["| a | b |\n|---|---|\n| «-» | - |", "x\ny", "| a | b |\n|---|---|\n| x<br>y | - |"],
  ["| a | «b |\n|---|---|\n| c» | d |", "x", null],
])("suggests in %j the words %j", (marked, typed, expected) => {
  expect(suggest(marked, typed)).toBe(expected);
});

// The few words repeat, so that only their offsets tell them apart. Each is wrapped in « and » while it is generated.
const word = fc.constantFrom("fee", "fee", "Day", "契約", "a-b", "x😀y").map((each) => `«${each}»`);
const words = fc.array(word, { minLength: 1, maxLength: 3 }).map((list) => list.join(" "));
const formats = [
  "_",
  "**_**",
  "*_*",
  "***_***",
  "~~_~~",
  "`_`",
  "**«a» *_* «b»**",
  '[_](https://fee.example/(a) "fee")',
];
const phrase = fc.tuple(fc.constantFrom(...formats), words).map(([format, inner]) => format.replace("_", inner));
const line = fc.array(phrase, { minLength: 1, maxLength: 3 }).map((list) => list.join(" "));
const layouts = [
  "_",
  "## _",
  "- _\n- _",
  "1. _\n   (a) _\n2. _",
  "> _\n> _",
  "    _\n_",
  "---",
  "| _ | _ |\n|:--|--:|\n| _ | _<br>_ |",
];
const block = fc
  .tuple(fc.constantFrom(...layouts), fc.array(line, { minLength: 5, maxLength: 5 }))
  .map(([layout, lines]) => layout.split("_").reduce((text, piece, index) => text + lines[index - 1] + piece));
const contract = fc
  .tuple(line, fc.array(block, { maxLength: 4 }), fc.constantFrom("\n", "\r\n"))
  .map(([first, blocks, ending]) => {
    const marked = [first, ...blocks].join("\n\n").replaceAll("\n", ending);
    const places = Array.from(marked.matchAll(/«(.*?)»/g), ({ 1: inner, index }, count) => ({
      start: index - 2 * count,
      end: index - 2 * count + inner.length,
    }));
    return { source: marked.replace(/[«»]/g, ""), places };
  });

it("maps any run of words to exactly its place, and suggests others without leaving a mark", () => {
  const typed = fc.constantFrom("", "new", " new words ", "fee (new).", "one\n\ntwo");
  const property = fc.property(contract, fc.nat(), fc.nat(6), typed, ({ source, places }, first, more, text) => {
    const map = mapSource(source);
    const chosen = places.slice(first % places.length).slice(0, more + 1);
    const place = { start: chosen[0].start, end: chosen.at(-1).end };
    // Two letters that stand nowhere else show where the page puts the place.
    const flagged = `${source.slice(0, place.start)}Ж${source.slice(place.start, place.end)}Щ${source.slice(place.end)}`;
    const onPage = shownOf(flagged);
    const part = { start: onPage.indexOf("Ж"), end: onPage.indexOf("Щ") - 1 };
    expect(sourcePlaceOf(map, part)).toEqual(place);
    expect(shownPartOf(map, place)).toEqual(part);
    expect(accepted(map, suggestionOf(map, place, wordsAt(map, place)))).toBe(source);

    const result = accepted(map, suggestionOf(map, place, text));
    if (result === null) return void expect(source.slice(place.start, place.end)).toMatch(/[|\n]/);
    const lettersOf = (shown) => shown.replace(/\(https.*?“fee”|<br>|[^\p{L}]/gu, "");
    expect(shownOf(result)).not.toMatch(/[*~`[\]]/);
    expect(lettersOf(shownOf(result))).toBe(lettersOf(onPage.replace(/Ж.*Щ/, text)));
  });
  fc.assert(property, { seed: 29, numRuns: 400 });
});

it("accounts for every character that the page shows, whatever the text", () => {
  const bits = [...'ab1 *_~`[]()<>|-#\\!:"\n\u200B\uF0FE', "**", "\n\n", "\r\n", "```", "- ", "1. ", "|-|\n", "<br>"];
  const links = [
    "](https://a.example)",
    "](mailto:a@b.example 't')",
    "<https://a.example>",
    "\n\n[a]: https://a.example\n",
  ];
  const soup = fc.array(fc.constantFrom(...bits, ...links), { maxLength: 30, size: "max" });
  const property = fc.property(soup, (list) => {
    const source = `${list.join("")}\n\nZ`;
    const { shown, starts, ends } = mapSource(source);
    expect(shown).toBe(shownOf(source));
    expect(starts).toHaveLength(shown.length);
    expect(starts.every((start, index) => start < ends[index] && start >= (starts[index - 1] ?? 0))).toBe(true);
    expect(starts.at(-1)).toBe(source.length - 1);
  });
  fc.assert(property, { seed: 29, numRuns: 1500 });
});
