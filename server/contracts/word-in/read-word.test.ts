import { describe, expect, it } from "vitest";
import { cell, longContract, numbered, paragraph, row, run, style, styled, table } from "../../testing/word-files";
import { linesOf, readBody, shownOnPage } from "../../testing/word-reading";
import { readWord } from "./read-word";

const bold = (text) => run(text, "<w:b/>");
const mark = (type, inner = "") => run(`<w:fldChar w:fldCharType="${type}">${inner}</w:fldChar>`);
const code = (text) => run(`<w:instrText>${text}</w:instrText>`);
const field = (text, ...result) => [mark("begin"), code(text), mark("separate"), ...result, mark("end")];
const formField = (text, data) => [mark("begin", `<w:ffData>${data}</w:ffData>`), code(text), mark("end")];
const control = (content, properties = "") =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
const lineOf = async (content, parts?) => (await readBody(paragraph(content), parts)).markdown.trimEnd();

describe("text", () => {
  it.each([
    ["runs that cut a word", ["Sup", "pli", "er pays"], "Supplier pays"],
    ["stress", [bold("Fees. "), "Pay ", run("now", "<w:i/>")], "**Fees.** Pay *now*"],
    ["stress in several runs", [bold("Late"), bold(" "), bold("fees")], "**Late fees**"],
    ["stress that is switched off", [run("Plain", '<w:b w:val="0"/>')], "Plain"],
    ["struck words", ["Pay ", run("900", "<w:strike/>"), " 800"], "Pay ~~900~~ 800"],
    ["raised figures", ["10", run("2", '<w:vertAlign w:val="superscript"/>')], "10²"],
    ["a line break", ["Acme", run("<w:br/>"), "London"], "Acme\nLondon"],
    ["hyphens", ["non", run("<w:noBreakHyphen/>"), "ex", run("<w:softHyphen/>"), "clusive"], "non\u2011exclusive"],
    ["a typed number", ["(a)", run("<w:tab/>"), "Pay"], "(a) Pay"],
    ["a line to sign on", ["By: ", run("<w:tab/>", '<w:u w:val="single"/>')], "By: ________"],
    ["a symbol font", [run('<w:sym w:font="Symbol" w:char="F0A3"/>'), " 5"], "≤ 5"],
    ["other scripts", ["甲方", bold("支付"), " שלום 🙂"], "甲方**支付** שלום 🙂"],
    ["a link within the file", [`<w:hyperlink w:anchor="a">${run("Fees", "<w:u/>")}</w:hyperlink>`], "Fees"],
    ["smart tags", [`<w:smartTag>${run("Paris")}</w:smartTag>`], "Paris"],
  ])("keeps %s", async (_, content, line) => expect(await lineOf(content)).toBe(line));

  it("knows a heading by its style's name, its outline level or its size", async () => {
    const styles =
      style("berschrift2", "heading 2") + style("Part", "Part", '<w:pPr><w:outlineLvl w:val="2"/></w:pPr>');
    const body = [
      paragraph(run("Lease", '<w:sz w:val="40"/>')),
      paragraph("Miete", styled("berschrift2")),
      paragraph("Deposit", styled("Part")),
    ];
    expect(await linesOf(body, { styles })).toEqual(["# Lease", "## Miete", "### Deposit"]);
  });

  it("does not take a whole clause for a heading, even in a bold heading style", async () => {
    const cap = "Neither party's total liability under this agreement will be more than the fees of one year.";
    expect(await linesOf(paragraph(cap, styled("Heading2") + numbered(0)))).toEqual([`1. **${cap}**`]);
  });

  it("keeps a link to the web, and only the words of any other", async () => {
    const links = { web: "https://example.com/terms_(2)", local: "file:///C:/terms.docx" };
    const link = (id) => `<w:hyperlink r:id="${id}">${run(id)}</w:hyperlink>`;
    const { markdown, warnings } = await readBody(paragraph([link("web"), " ", link("local")]), { links });
    expect(markdown).toBe("[web](https://example.com/terms_%282%29) local\n");
    expect(warnings).toEqual([expect.stringContaining("file:///C:/terms.docx")]);
  });

  it("gives a 50-page contract that the page can format", async () => {
    const { markdown, warnings } = await readWord(await longContract(50));
    expect(shownOnPage(markdown)).toMatch(/50\.6 Duty 50-6\.[^]*\(ii\) when its receipt under part 50[^]*Item 50-3/);
    expect(warnings).toEqual([]);
  });
});

describe("tables", () => {
  const HEAD = ["Item", "Net", "Gross"];

  it("keeps each cell under its heading, past merged and missing cells", async () => {
    const rows = [
      HEAD,
      [cell("Desk", '<w:vMerge w:val="restart"/>'), "10", "12"],
      [cell("", "<w:vMerge/>"), "20", "24"],
      [cell("Total", '<w:gridSpan w:val="2"/>'), "36"],
      row(["5", "6"], '<w:gridBefore w:val="1"/>'),
    ];
    expect(await linesOf(table(rows))).toEqual([
      "| Item | Net | Gross |",
      "| --- | --- | --- |",
      "| Desk | 10 | 12 |",
      "|  | 20 | 24 |",
      "| Total |  | 36 |",
      "|  | 5 | 6 |",
    ]);
  });

  it("gives a line in the cell to each paragraph, and to each row of a table inside it", async () => {
    const inner = table([
      ["Mon", "9"],
      ["Tue", "10"],
    ]);
    const lines = await linesOf(table([HEAD, [paragraph("A") + paragraph("B", numbered(0)), inner, "a|b"]]));
    expect(lines.at(-1)).toBe(String.raw`| A<br>1. B | Mon \| 9<br>Tue \| 10 | a\|b |`);
  });

  it("makes no header of a cover page's first name and value", async () => {
    const rows = [
      [paragraph(bold("Term")), "One year"],
      [paragraph(bold("Law")), "Irish"],
    ];
    expect((await linesOf(table(rows))).slice(0, 3)).toEqual(["|  |  |", "| --- | --- |", "| **Term** | One year |"]);
  });

  it("drops a frame around text", async () => {
    expect(await linesOf(table([[paragraph("Notice", styled("Heading1")) + paragraph("Read this.")]]))).toEqual([
      "# Notice",
      "Read this.",
    ]);
  });
});

describe("notes", () => {
  const refer = (kind, id) => run(`<w:${kind}Reference w:id="${id}"/>`, '<w:vertAlign w:val="superscript"/>');
  const note = (kind, id, ...texts) =>
    `<w:${kind} w:id="${id}">${texts.map((text) => paragraph(text)).join("")}</w:${kind}>`;

  it("numbers them in the order of the text, and lists them after it", async () => {
    const body = paragraph(["Pay 100", refer("footnote", 7), " now", refer("endnote", 1), ".", refer("footnote", 2)]);
    const footnotes = note("footnote", 2, "https://example.com") + note("footnote", 7, " Net.", "In euros.");
    const { markdown } = await readBody(body, { footnotes, endnotes: note("endnote", 1, "Today.") });
    const lines = [
      "Pay 100[^1] now[^i].[^2]",
      "---",
      "[^1]: Net.",
      "In euros.",
      "[^2]: https://example.com",
      "[^i]: Today.",
    ];
    expect(markdown.split("\n\n").map((line) => line.trim())).toEqual(lines);
    expect(shownOnPage(markdown)).toMatch(/100\[\^1\] now[^]*\[\^1\]: Net[^]*\[\^2\]: https/);
  });

  it("says when one is missing", async () => {
    const { warnings } = await readBody(paragraph(["Pay", refer("footnote", 1)]));
    expect(warnings).toEqual(["1 footnote or endnote was missing from the file."]);
  });
});

describe("fields and content controls", () => {
  const box = (state) => `<w14:checkbox><w14:checked w14:val="${state}"/></w14:checkbox>`;
  const entries = '<w:listEntry w:val="EUR"/><w:listEntry w:val="USD"/>';

  it.each([
    ["a cross-reference", ["See ", ...field(String.raw`REF _Ref1 \r \h`, "\u200E7.4(b)")], "See 7.4(b)"],
    ["a simple field", [`<w:fldSimple w:instr="DOCPROPERTY Client">${run("Acme")}</w:fldSimple>`], "Acme"],
    [
      "a field in another's code",
      [mark("begin"), code("IF "), ...field("REF a", "1"), code(" = 1 yes no"), mark("separate"), "yes", mark("end")],
      "yes",
    ],
    ["a link", field('HYPERLINK "https://example.com/a"', "terms"), "[terms](https://example.com/a)"],
    ["a number within a line", [mark("begin"), code(String.raw`LISTNUM \l 5`), mark("end"), " pay"], "(a) pay"],
    ["a ticked box", formField("FORMCHECKBOX", "<w:checkBox><w:checked/></w:checkBox>"), "☒"],
    ["an empty box", formField("FORMCHECKBOX", '<w:checkBox><w:default w:val="0"/></w:checkBox>'), "☐"],
    ["a choice", formField("FORMDROPDOWN", `<w:ddList><w:result w:val="1"/>${entries}</w:ddList>`), "USD"],
    ["boxes as controls", [control(run("☒"), box(1)), " Yes ", control(run("☐"), box(0)), " No"], "☒ Yes ☐ No"],
    ["a box in a symbol font", [run('<w:sym w:font="Wingdings" w:char="F0FE"/>')], "☑"],
    ["a control's words", ["On ", control(run("1 May"), '<w:alias w:val="Date"/>')], "On 1 May"],
  ])("shows %s as Word does", async (_, content, line) => expect(await lineOf(content)).toBe(line));

  it("reads controls around paragraphs, rows and cells", async () => {
    const rows = control(row(["A", "B"])) + `<w:tr>${control(cell("C"))}${cell("D")}</w:tr>`;
    const body = control(paragraph("One") + control(paragraph("Two")) + `<w:tbl>${rows}</w:tbl>`);
    expect(await linesOf(body)).toEqual(["One", "Two", "| A | B |", "| --- | --- |", "| C | D |"]);
  });

  it("reads a table of contents, which is one field over many paragraphs", async () => {
    const body = [paragraph(field("TOC", "Scope").slice(0, -1)), paragraph(["Fees", mark("end")]), paragraph("Text")];
    expect(await linesOf(body)).toEqual(["Scope", "Fees", "Text"]);
  });

  it("names the words that a broken field swallows", async () => {
    const { warnings } = await readBody(paragraph(["Pay ", mark("begin"), "nothing"]));
    expect(warnings).toEqual(["Text inside a field that never ends was left out: “nothing”."]);
  });
});
