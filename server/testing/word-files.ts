import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

// Writes Word files from their XML, so that a test can hold exactly the feature that it is about.

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const MAIN_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml";
const NAMESPACES = Object.entries({
  w: "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
  r: `${OFFICE}/relationships`,
  m: `${OFFICE}/math`,
  mc: "http://schemas.openxmlformats.org/markup-compatibility/2006",
  w14: "http://schemas.microsoft.com/office/word/2010/wordml",
  w15: "http://schemas.microsoft.com/office/word/2012/wordml",
  wp: "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
  wps: "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
  v: "urn:schemas-microsoft-com:vml",
  o: "urn:schemas-microsoft-com:office:office",
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(" ");
const ROOTS: Record<string, string> = { header: "w:hdr", footer: "w:ftr", commentsExtended: "w15:commentsEx" };

const escaped = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const isXml = (content: string) => /^<(w|m|mc):/.test(content);

/** A run of text. `properties` is XML, such as `<w:b/>`. */
export const run = (text: string, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr>${isXml(text) ? text : `<w:t xml:space="preserve">${escaped(text)}</w:t>`}</w:r>`;

/** `content` is plain text, XML, or a list of either. */
export const paragraph = (content: string | string[], properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${[content]
    .flat()
    .map((each) => (isXml(each) ? each : run(each)))
    .join("")}</w:p>`;

export const styled = (id: string) => `<w:pStyle w:val="${id}"/>`;
export const numbered = (level: number, list = 1) =>
  `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`;

export const cell = (content: string, properties = "") =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${isXml(content) ? content : paragraph(content)}</w:tc>`;
export const row = (cells: string[], properties = "") =>
  `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((each) => (each.startsWith("<w:tc>") ? each : cell(each))).join("")}</w:tr>`;
/** Each row is a list of cells, or the XML of `row`. */
export const table = (rows: (string | string[])[]) =>
  `<w:tbl>${rows.map((each) => (Array.isArray(each) ? row(each) : each)).join("")}</w:tbl>`;

export const style = (id: string, name: string, inner = "", type = "paragraph") =>
  `<w:style w:type="${type}" w:styleId="${id}"><w:name w:val="${name}"/>${inner}</w:style>`;

export const level = (index: number, format: string, text: string, inner = "", start = 1) =>
  `<w:lvl w:ilvl="${index}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/>${inner}<w:lvlText w:val="${text}"/></w:lvl>`;
export const abstractList = (id: number, levels: string[]) =>
  `<w:abstractNum w:abstractNumId="${id}">${levels.join("")}</w:abstractNum>`;
export const list = (id: number, abstractId: number, overrides = "") =>
  `<w:num w:numId="${id}"><w:abstractNumId w:val="${abstractId}"/>${overrides}</w:num>`;

const indented = (xml: string, twips: number) =>
  xml.replace("</w:lvl>", `<w:pPr><w:ind w:left="${twips}"/></w:pPr></w:lvl>`);
/** The list 1, whose levels are numbered `1.`, `1.1`, `(a)` and `(i)`. */
const CLAUSE_NUMBERING =
  abstractList(1, [
    level(0, "decimal", "%1."),
    level(1, "decimal", "%1.%2"),
    indented(level(2, "lowerLetter", "(%3)"), 720),
    indented(level(3, "lowerRoman", "(%4)"), 1440),
  ]) + list(1, 1);
const HEADING_STYLES = [1, 2, 3].map((n) => style(`Heading${n}`, `heading ${n}`, "<w:rPr><w:b/></w:rPr>")).join("");

export function zipOf(files: Record<string, string | Buffer>, { compress = true } = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { mtime: new Date(1e12), compress });
  zip.end();
  return buffer(zip.outputStream);
}

type Parts = { links?: Record<string, string> };

/**
 * The files inside a .docx, by name. `parts` has the XML within the root of `styles`, `numbering`, `footnotes`,
 * `endnotes`, `comments`, `commentsExtended`, `header` or `footer`. Each part's relationship has its name as its id,
 * and so has each address in `links`.
 */
export function wordParts(body: string | string[], { links = {}, ...parts }: Parts = {}) {
  const inner: Record<string, string> = { styles: HEADING_STYLES, numbering: CLAUSE_NUMBERING, ...parts };
  const names = Object.keys(inner);
  const xml = (root: string, content = "", namespaces = NAMESPACES) =>
    `<?xml version="1.0" encoding="UTF-8"?><${root} ${namespaces}>${content}</${root}>`;
  const relationships = (all: string[]) => xml("Relationships", all.join(""), `xmlns="${PACKAGE}/relationships"`);
  const related = (id: string, type: string, target: string, more = "") =>
    `<Relationship Id="${id}" Type="${OFFICE}/relationships/${type}" Target="${escaped(target)}" ${more}/>`;
  const typed = (name: string, type: string) =>
    `<Override PartName="/word/${name}.xml" ContentType="${MAIN_TYPE}.${type}+xml"/>`;
  const margins = ["header", "footer"]
    .filter((name) => name in inner)
    .map((name) => `<w:${name}Reference w:type="default" r:id="${name}"/>`);
  return {
    "[Content_Types].xml": xml(
      "Types",
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
        [typed("document", "document.main"), ...names.map((name) => typed(name, name))].join(""),
      `xmlns="${PACKAGE}/content-types"`,
    ),
    "_rels/.rels": relationships([related("main", "officeDocument", "word/document.xml")]),
    "word/_rels/document.xml.rels": relationships([
      ...names.map((name) => related(name, name, `${name}.xml`)),
      ...Object.entries(links).map(([id, address]) => related(id, "hyperlink", address, 'TargetMode="External"')),
    ]),
    "word/document.xml": xml(
      "w:document",
      `<w:body>${[body].flat().join("")}<w:sectPr>${margins.join("")}</w:sectPr></w:body>`,
    ),
    ...Object.fromEntries(names.map((name) => [`word/${name}.xml`, xml(ROOTS[name] ?? `w:${name}`, inner[name])])),
  };
}

/** A .docx. Unless `parts` says otherwise, it has the styles Heading1 to Heading3, and clause numbers for `numbered`. */
export const wordFile = (body: string | string[], parts: Parts = {}) => zipOf(wordParts(body, parts));

const TOPICS = ["Services", "Fees", "Delivery", "Warranties", "Liability", "Confidentiality", "Termination"];

/** A contract with one numbered section on each page, of about 2,900 characters. No two of its clauses are alike. */
export function longContract(pages: number) {
  const clause = (section: number, n: number) => [
    run(`Duty ${section}-${n}.`, "<w:b/>"),
    ` The Supplier shall complete work package ${section}-${n} within ${10 + n} days of the Customer’s written order, with the `,
    run("reasonable skill and care", "<w:i/>"),
    " of an experienced provider. The Customer shall give the Supplier the access and information that this needs, and shall pay each undisputed invoice for it on time. Neither party is liable for a delay that the other has caused.",
  ];
  const page = (section: number) => [
    paragraph(`${TOPICS[section % TOPICS.length]}, part ${section}`, styled("Heading2") + numbered(0)),
    ...[1, 2, 3, 4, 5, 6].map((n) => paragraph(clause(section, n), numbered(1))),
    paragraph(
      `A notice under part ${section} is given in writing, and takes effect on the next working day:`,
      numbered(2),
    ),
    paragraph(`when it is handed over at the address for part ${section}; or`, numbered(3)),
    paragraph(`when its receipt under part ${section} is confirmed by e-mail.`, numbered(3)),
    table([["Item", "Quantity", "Price"], ...[1, 2, 3].map((n) => [`Item ${section}-${n}`, `${n}`, `EUR ${n * 150}`])]),
  ];
  const sections = Array.from({ length: pages }, (_, index) => page(index + 1));
  return wordFile([paragraph("Services Agreement", styled("Heading1")), ...sections.flat()]);
}
