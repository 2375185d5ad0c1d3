import { join } from "node:path";
import { NodeCompiler } from "@myriaddreamin/typst-ts-node-compiler";
import type { CertificatePayload } from "../../documents/document.types";
import { parseMarkdown } from "../../platform/markdown/parse-markdown";
import { textOf, type Piece } from "../../platform/markdown/parts";
import { PACKAGE_ROOT } from "../../platform/package-root";
import { fontsFor, languageOf, shippedFontFolders } from "./fonts";
import type { Layout } from "./layout.types";
import { findMissingGlyphs } from "./missing-glyphs";
import { amendmentSentence, recordOf, type Amended } from "./record";
import { DETAIL_EMS, LABEL_EMS, LINE_EMS, TEMPLATE } from "./template";
import { toBlocks } from "./to-blocks";
import { printedPieces, toParagraph, type Place } from "./to-paragraph";

export interface Agreement {
  text: string;
  certificate: CertificatePayload;
  /** The agreed version that this one changes. */
  amends?: Amended;
  /** Each needs a name of its own. */
  attachments: { name: string; bytes: Uint8Array; type: string; description: string }[];
  /** Where to look for fonts, beside the system's folders. */
  fontFolders: string[];
}

interface Typeset {
  pdf: Uint8Array;
  warnings: string[];
}

/** Typst reads only below its workspace. This one does not exist, so it can read only what it is handed in memory. */
const WORKSPACE = join(PACKAGE_ROOT, "no-files");
const TITLE_CHARACTERS = 60;
const MOST_NAMED_CHARACTERS = 20;
const MOST_RETRIES = 2;

function missingGlyphsWarning(named: Set<string>): string[] {
  if (named.size === 0) return [];
  const more = named.size > MOST_NAMED_CHARACTERS ? `, and ${named.size - MOST_NAMED_CHARACTERS} more` : "";
  const list = [...named].slice(0, MOST_NAMED_CHARACTERS).join(", ") + more;
  return [
    `This server's fonts cannot print some characters, so their code points stand in their place: ${list}. The attached document.md has the exact text.`,
  ];
}

/** The title is the text's own first heading. A room's name is its owner's words, which nobody approved. */
function titleOf([first]: Piece[], place: Place): Pick<Layout, "title" | "hasTitle"> {
  const heading = typeof first === "object" && first.kind === "heading" ? textOf(first.children).trim() : "";
  const title = printedPieces(heading, place).join("") || "Agreement";
  const letters = Array.from(new Intl.Segmenter().segment(title.slice(0, 1000)), ({ segment }) => segment);
  const isLong = letters.length > TITLE_CHARACTERS;
  return { title: isLong ? `${letters.slice(0, TITLE_CHARACTERS).join("")}…` : title, hasTitle: heading !== "" };
}

function layOut(compiler: NodeCompiler, agreement: Agreement, complaint: string): [Layout, string[]] {
  const { text, certificate, amends, attachments } = agreement;
  const parsed = parseMarkdown(text, true);
  // A text that is too intricate to format is plain text on the page too.
  const pieces = parsed?.length ? parsed : [text];
  const language = languageOf(text);
  const fonts = fontsFor(language);
  const record = recordOf(certificate);
  const everything = `${textOf(pieces)}\n${record.flatMap(({ heading, rows }) => [heading, ...rows.flat()]).join("\n")}`;
  const { splitAtMissing, named } = findMissingGlyphs(compiler, fonts, everything, complaint);
  const place = { ems: LINE_EMS, splitAtMissing };

  const blocks = toBlocks(pieces, place);
  const sectionOf = ({ heading, rows }: (typeof record)[number]): Layout["sections"][number] => ({
    heading: toParagraph([heading], { ...place, ems: DETAIL_EMS }),
    rows: rows.map(([label, ...lines]) => ({
      label: toParagraph([label], { ...place, ems: LABEL_EMS }),
      lines: lines.map((line) => toParagraph([line], { ...place, ems: DETAIL_EMS })),
    })),
  });
  const sections = record.map(sectionOf);
  const warnings = missingGlyphsWarning(named);
  if (warnings.length > 0) sections.push(sectionOf({ heading: "About this print", rows: [["Warning", ...warnings]] }));
  const layout = {
    ...titleOf(pieces, place),
    language,
    fonts,
    isTest: certificate.test ?? false,
    lead: amends ? [toParagraph([amendmentSentence(amends)], place)] : [],
    blocks,
    footer: `Version ${certificate.document.version} · SHA-256 ${certificate.document.sha256.slice(0, 16)}…`,
    sections,
    attachments: attachments.map(({ name, type, description }, index) => ({
      name,
      type,
      description,
      path: `/attachment-${index}`,
    })),
  };
  return [layout, warnings];
}

function print(compiler: NodeCompiler, agreement: Agreement, complaints: string[] = []): Typeset {
  const [layout, warnings] = layOut(compiler, agreement, complaints.join());
  try {
    const pdf = compiler.pdf(
      { mainFileContent: TEMPLATE, inputs: { layout: JSON.stringify(layout) } },
      { pdfStandard: "a-3b", pdfTags: true, creationTimestamp: agreement.certificate.iat },
    );
    return { pdf, warnings };
  } catch (error) {
    const complaint = String(error);
    if (!complaint.includes("could not be displayed") || complaints.length === MOST_RETRIES) throw error;
    return print(compiler, agreement, [...complaints, complaint]);
  }
}

const compilers = new Map<string, NodeCompiler>();

/** A compiler holds some 45 MB that V8 does not see, and so is slow to free. A process therefore makes only one. */
function compilerFor(fontFolders: string[]): NodeCompiler {
  const fontArgs = [{ fontPaths: [...fontFolders, ...shippedFontFolders()] }];
  const compiler = compilers.get(String(fontFolders)) ?? NodeCompiler.create({ workspace: WORKSPACE, fontArgs });
  compilers.set(String(fontFolders), compiler);
  return compiler;
}

/** Prints an agreed version as a tagged PDF/A-3, with no seal yet. It blocks its thread until it is done. */
export function typesetAgreement(agreement: Agreement): Typeset {
  const compiler = compilerFor(agreement.fontFolders);
  try {
    for (const [index, { bytes }] of agreement.attachments.entries())
      compiler.mapShadow(join(WORKSPACE, `attachment-${index}`), Buffer.from(bytes));
    return print(compiler, agreement);
  } finally {
    // Typst remembers its work for the whole process, and no other agreement would share any of it.
    compiler.resetShadow();
    compiler.evictCache(0);
  }
}
