import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseMarkdown } from "../../platform/markdown/parse-markdown";
import { textOf } from "../../platform/markdown/parts";
import { canRun } from "../../testing/programs";
import { typesetAgreement } from "./typeset-agreement";

const party = (name) => ({ name, voice: "person", approvedAt: "2027-03-04T10:20:30.000Z", credential: "seat_page" });

function typeset(text, { certificate, ...more } = {}) {
  return typesetAgreement({
    text,
    attachments: [],
    fontFolders: [],
    certificate: {
      iss: "https://rooms.example",
      iat: 1_804_155_630,
      document: { version: 2, sha256: "ab".repeat(32), values: null, files: [] },
      parties: [party("Landlord"), party("Tenant")],
      transcript: { through: 9, sha256: "cd".repeat(32) },
      ...certificate,
    },
    ...more,
  });
}

const poppler = (program, pdf, ...args) =>
  execFileSync(program, args, { input: pdf, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });
const pagesOf = (pdf) => poppler("pdftotext", pdf, "-raw", "-", "-").split("\f").slice(0, -1);
const squeezed = (text) => text.replace(/[\s\p{Bidi_Control}]+/gu, "");

/** The agreed text as a reader finds it, without each page's head and foot. */
const agreedTextOf = (pdf) =>
  squeezed(
    pagesOf(pdf)
      .filter((page) => /^.*Agreed text$/im.test(page))
      .map((page) => page.replace(/^.*Agreed text\n/im, "").replace(/Version 2 · SHA-256 [^]*$/, ""))
      .join(""),
  );

const LEASE = `# Lease

1.1 The **rent** is 1200 EUR, "as agreed" -- see [the rules](https://example.org/rules).

    (a) #read("/etc/passwd") $x$ <label> @ref #{ panic() } \\u{41} // no comment

7. Seven
9. Nine

| Item | Amount |
|---|--:|
| Deposit | 2400 |
`;

describe.runIf(canRun("pdftotext"))("the typeset agreement", () => {
  it("prints the page's own words and numbers, and runs none of them as code", () => {
    const { pdf, warnings } = typeset(LEASE);
    expect(agreedTextOf(pdf)).toBe(
      squeezed(textOf(parseMarkdown(LEASE, true)).replace("rules.", "rules (https://example.org/rules).")),
    );
    expect(warnings).toEqual([]);
    expect(poppler("pdfinfo", pdf, "-")).toMatch(/Title: +Lease\n[^]*Tagged: +yes/);
    expect(poppler("pdfinfo", pdf, "-struct", "-")).toMatch(/H1[^]*LI[^]*Table[^]*TH[^]*TD/);
  });

  it("says on every page of a test room's that it is a test, and numbers the pages", () => {
    const pages = pagesOf(typeset("A clause.\n\n".repeat(80), { certificate: { test: true } }).pdf);
    expect(pages.length).toBeGreaterThan(2);
    for (const [index, page] of pages.entries()) {
      expect(page).toContain("TEST: this is no real agreement");
      expect(page).toContain(`Page ${index + 1} of ${pages.length}`);
    }
  });

  it("names each signer on the last page, with what was checked apart from what was declared", () => {
    const signer = {
      ...party("Tenant"),
      confirmedEmail: "tenant@example.org",
      declared: { name: "Tenant's Full Name", title: "Director", by: "person" },
      linkViaAgent: true,
      fingerprint: "f".repeat(43),
      signature: { clientDataJSON: "", authenticatorData: "", signature: "" },
    };
    const document = { version: 2, sha256: "ab".repeat(32), values: { rent: 1200 }, files: [] };
    const { pdf } = typeset(LEASE, { certificate: { document, parties: [party("Landlord"), signer] } });
    const page = squeezed(pagesOf(pdf).at(-1));
    for (const words of [
      "E-mail address, confirmed tenant@example.org",
      `Declared by the person, not checked name "Tenant's Full Name", title "Director"`,
      "Approved 4 March 2027 at 10:20:30 UTC",
      "Did not sign with a key of its own.",
      "Signed with a passkey. The link to this seat's page came through its agent",
      `Key's fingerprint ${signer.fingerprint}`,
      "rent 1200",
      "https://rooms.example/verify",
      "and so does each approval that has no signature",
    ])
      expect(page).toContain(squeezed(words));
  });

  it("says what an amendment amends", () => {
    const amends = { version: 1, sha256: "ef".repeat(32), agreedAt: "2027-01-05T08:00:00.000Z" };
    expect(agreedTextOf(typeset("New words.", { amends }).pdf)).toContain(
      squeezed("the place of version 1, which was agreed on 5 January 2027 at 08:00:00 UTC"),
    );
  });

  it("prints Greek, Cyrillic, Hebrew, Arabic, Devanagari and check boxes with its own fonts", () => {
    const { pdf, warnings } = typeset("Μίσθωση\n\nАренда\n\nחוזה\n\nعقد\n\nअनुबंध\n\n☐ ☒");
    expect(warnings).toEqual([]);
    for (const word of ["Μίσθωση", "Аренда", "अनुबंध", "☐☒"]) expect(agreedTextOf(pdf)).toContain(word);
    expect(poppler("pdffonts", pdf, "-")).toMatch(/NotoNaskhArabic[^]*NotoSerifDevanagari/);
  });

  it.runIf(process.env.CI)("prints Japanese with the system's fonts", () => {
    const { pdf, warnings } = typeset("甲は乙に業務を委託する。");
    expect(warnings).toEqual([]);
    expect(agreedTextOf(pdf)).toContain("甲は乙に業務を委託する。");
    expect(poppler("pdffonts", pdf, "-")).toContain("CJKjp");
  });

  it("names a character that no font has, or that hides, in the text and in a name", () => {
    const { pdf, warnings } = typeset("Pay \u{3FF00}☐ 10\u202E00.", {
      certificate: { parties: [party("A\u{3FF01}")] },
    });
    expect(agreedTextOf(pdf)).toContain("Pay⟦U+3FF00⟧☐10⟦U+202E⟧00.");
    expect(squeezed(pagesOf(pdf).at(-1))).toContain("A⟦U+3FF01⟧");
    expect(warnings).toEqual([expect.stringContaining("U+3FF00, U+3FF01")]);
  });

  it("names marks that have no glyph only beside each other", () => {
    expect(agreedTextOf(typeset("Code `<(\u0301\u0A3F\uFE0FDZ` ends.").pdf)).toMatch(/Code<.*DZends\./);
  });

  it("lets no word leave the page, however long, deep or wide the text is", () => {
    const row = (count, cell) => `|${Array.from({ length: count }, (_, index) => cell(index)).join("|")}|`;
    const table = (count, cell) =>
      [row(count, (index) => `H${index}`), row(count, () => "-"), row(count, cell)].join("\n");
    const text = [
      `# ${"M".repeat(200)}`,
      `Start ${"W".repeat(300)} ${"**ab**cd".repeat(60)} a${"\u00A0".repeat(400)}b a${"\t".repeat(200)}z`,
      `${" ".repeat(900)}far ${"@".repeat(100)}`,
      Array.from({ length: 9 }, (_, depth) => `${" ".repeat(11 * depth)}123456789. deep`).join("\n"),
      `${"> ".repeat(20)}quoted ${"W".repeat(80)}`,
      table(11, () => "W".repeat(30)),
      table(60, (index) => `cell${index}`),
      `\`\`\`\n${"i".repeat(400)}\n\`\`\``,
    ].join("\n\n");
    const { pdf } = typeset(text, { certificate: { parties: [party("W".repeat(100))] } });
    const boxes = poppler("pdftotext", pdf, "-bbox", "-", "-");
    const edges = [...boxes.matchAll(/xM(?:in|ax)="([-\d.]+)"/g)].map(([, x]) => Number(x));
    expect([Math.min(...edges) > 60, Math.max(...edges) < 545]).toEqual([true, true]);
    const count = (letter, within) => within.split(letter).length - 1;
    for (const letter of ["W", "@", "z", "deep", "cell"])
      expect(count(letter, agreedTextOf(pdf))).toBe(count(letter, text));
  });
});

it("typesets any text at all, since a party must not be able to keep the others from their PDF", () => {
  const marks = fc.constantFrom(
    ..."\n|\n\n|# |- |1. |> |**|`|```|\t|    |[a](https://a.example)|\u0301|\u200D|\uFE0F".split("|"),
    "|",
    "\n|-|-|\n",
  );
  const character = fc.oneof(fc.integer({ min: 0x20, max: 0xd7ff }), fc.integer({ min: 0xf900, max: 0x1ffff }));
  const piece = fc.oneof(
    marks,
    fc.string({ maxLength: 3 }),
    character.map((code) => String.fromCodePoint(code)),
  );
  const texts = fc.array(piece, { minLength: 400, maxLength: 600 }).map((pieces) => pieces.join(""));
  const isPdf = (text) => Buffer.from(typeset(text).pdf).toString("latin1", 0, 5) === "%PDF-";
  fc.assert(fc.property(texts, isPdf), { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 5), endOnFailure: true });
});
