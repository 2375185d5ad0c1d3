import { expect, it } from "vitest";
import { paragraph, row, run, style, table } from "../../testing/word-files";
import { readBody } from "../../testing/word-reading";

const removed = (text) => `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const added = (text) => `<w:ins>${run(text)}</w:ins>`;
const outcomeOf = async (body, parts?) => {
  const { markdown, warnings } = await readBody(body, parts);
  return [markdown.trimEnd(), ...warnings];
};

it("has none for plain text", async () => {
  expect(await outcomeOf(paragraph("Pay."), { header: paragraph([]) })).toEqual(["Pay."]);
});

it("accepts tracked changes, and quotes them", async () => {
  expect(await outcomeOf(paragraph(["Pay in ", removed("3"), removed("0"), added("90"), " days."]))).toEqual([
    "Pay in 90 days.",
    "3 tracked changes were accepted.",
    "Tracked changes added these words: “90”.",
    "Tracked changes removed these words: “30”.",
  ]);
});

it("accepts moved words, joined paragraphs, deleted rows and an insertion that was deleted again", async () => {
  const body = [
    paragraph([`<w:moveFrom>${run("Moved ")}</w:moveFrom>`, "One "], "<w:rPr><w:del/></w:rPr>"),
    paragraph(["line", `<w:ins>${removed("never")}</w:ins>`, `<w:moveTo>${run(" Moved")}</w:moveTo>`]),
    table([["A", "B"], row(["Old", "row"], "<w:del/>"), ["C", "D"]]),
  ];
  const [markdown, ...warnings] = await outcomeOf(body);
  expect(markdown).toBe("One line Moved\n\n| A | B |\n| --- | --- |\n| C | D |");
  expect(warnings.at(-1)).toBe("Tracked changes removed these words: “Moved”, “never”, “Old row”.");
});

it("says that a tracked change of formatting was accepted, since it can strike words out", async () => {
  const struck = run("not", "<w:strike/><w:rPrChange><w:rPr/></w:rPrChange>");
  expect(await outcomeOf(paragraph(["Is ", struck, " liable"]))).toEqual([
    "Is ~~not~~ liable",
    "1 tracked change was accepted.",
  ]);
});

it("leaves out text that is hidden, by itself or by its style", async () => {
  const styles = style("Note", "Note", "<w:rPr><w:vanish/></w:rPr>", "character");
  const body = paragraph([run("Ask 900. ", "<w:vanish/>"), "Pay 800.", run(" Floor: 700", '<w:rStyle w:val="Note"/>')]);
  expect(await outcomeOf(body, { styles })).toEqual([
    "Pay 800.",
    "Hidden text was left out: “Ask 900.”, “Floor: 700”.",
  ]);
});

it("says that a hidden footnote was left out", async () => {
  const body = paragraph(["Pay.", run('<w:footnoteReference w:id="1"/>', "<w:vanish/>")]);
  expect(await outcomeOf(body)).toEqual(["Pay.", "Hidden text was left out."]);
});

it("names pictures and embedded objects", async () => {
  const picture = run('<w:drawing><wp:inline><wp:docPr descr="Floor plan"/></wp:inline></w:drawing>');
  const sheet = run('<w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object>');
  expect(await outcomeOf(paragraph(["See", picture, sheet]))).toEqual([
    "See",
    "1 embedded object was left out: “Excel.Sheet.12”.",
    "1 picture, chart or shape was left out: “Floor plan”.",
  ]);
});

it("puts a text box after its paragraph once, although Word stores it twice", async () => {
  const content = `<w:txbxContent>${paragraph("No refunds")}</w:txbxContent>`;
  const box = `<mc:AlternateContent>
    <mc:Choice Requires="wps"><w:drawing><wps:txbx>${content}</wps:txbx></w:drawing></mc:Choice>
    <mc:Fallback><w:pict><v:textbox>${content}</v:textbox></w:pict></mc:Fallback></mc:AlternateContent>`;
  expect(await outcomeOf(paragraph(["Pay", run(box), " now."]))).toEqual([
    "Pay now.\n\nNo refunds",
    "1 text box was made into ordinary paragraphs, so check their place: “No refunds”.",
  ]);
});

it("quotes headers, footers and watermarks", async () => {
  const watermark = run('<w:pict><v:shape><v:textpath string="DRAFT"/></v:shape></w:pict>');
  const parts = { header: paragraph(["Subject to contract", watermark]), footer: paragraph("Acme Ltd") };
  expect(await outcomeOf(paragraph("Pay."), parts)).toEqual([
    "Pay.",
    "Page headers were left out: “Subject to contract”.",
    "Page footers were left out: “Acme Ltd”.",
    "A watermark or decorative text was left out: “DRAFT”.",
  ]);
});

it("writes an equation on one line", async () => {
  const text = (words) => `<m:r><m:t>${words}</m:t></m:r>`;
  const equation = `<m:oMath><m:f><m:num>${text("a+b")}</m:num><m:den>${text("12")}</m:den></m:f></m:oMath>`;
  expect(await outcomeOf(paragraph(equation))).toEqual(["((a+b)/12)", expect.stringContaining("1 equation")]);
});

it("stays short however much was left out", async () => {
  const body = Array.from({ length: 50 }, (_, index) =>
    paragraph(run(`${index} ${"long ".repeat(99)}`, "<w:vanish/>")),
  );
  const [, warning] = await outcomeOf(body);
  expect([warning.length < 1000, warning.endsWith("and 45 more.")]).toEqual([true, true]);
});

it("gives comments apart from the text, with the words that they are about", async () => {
  const [start, end] = ["Start", "End"].map((side) => `<w:commentRange${side} w:id="1"/>`);
  const comments = `<w:comment w:id="1" w:author="Counsel">${paragraph("Too long.")}</w:comment>`;
  expect(await readBody(paragraph(["Pay in ", start, "90 days", end, "."]), { comments })).toMatchObject({
    markdown: "Pay in 90 days.\n",
    comments: [{ author: "Counsel", text: "Too long.", quote: "90 days", start: 7 }],
  });
});
