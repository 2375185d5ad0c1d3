import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { quoted } from "../../../platform/names";
import { isRefusal, Refusal } from "../../../platform/refusal";
import { writeMarkdown } from "../../blocks/write-markdown";
import type { ReadText } from "../import.types";
import { IMPORT_LIMITS } from "../limits";
import { linesOf, type Piece } from "./lines";
import { headersAndFootersOf, type Page } from "./margins";
import { paragraphsIn } from "./paragraphs";
import { inReadingOrder } from "./reading-order";

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;
type Matrix = [number, number, number, number, number, number];

interface ReadPage extends Page {
  slanted: string[];
  /** What was typed into form fields and notes, which is not part of the page's own text. */
  added: string[];
}

const CHECK =
  "A PDF holds only the look of a text. Check the result against it, above all tables, columns, footnotes and words broken over lines. Pictures and emphasis are left out, and struck or invisible words come out as plain ones.";
/** What a font gives that does not say which letters its shapes are. */
const UNREADABLE = /[\uFFFD\p{Co}]|(?!\s)\p{Cc}/gu;
const QUOTED = { examples: 5, characters: 80 };

function addedWordsOf(annotation: object): string[] {
  const { fieldValue, subtype, contentsObj } = annotation as {
    fieldValue?: string | string[] | null;
    subtype?: string;
    contentsObj?: { str: string };
  };
  const words = [fieldValue ?? (subtype === "Link" ? undefined : contentsObj?.str)].flat();
  return words.filter((each): each is string => typeof each === "string" && each.trim() !== "" && each !== "Off");
}

async function readPage(page: PdfPage): Promise<ReadPage> {
  const { transform, height } = page.getViewport({ scale: 1 });
  const [a, b, c, d, e, f] = transform as Matrix;
  const [pieces, slanted] = [new Array<Piece>(), new Array<string>()];
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item) || !item.str.trim()) continue;
    // The viewport turns the page as a reader shows it.
    const [runX, runY, , , x, y] = item.transform as Matrix;
    const [left, baseline] = [a * x + c * y + e, b * x + d * y + f];
    if (Math.abs(b * runX + d * runY) > Math.abs(a * runX + c * runY) / 10) slanted.push(item.str);
    else pieces.push({ text: item.str, left, right: left + item.width, baseline, size: item.height || 1 });
  }
  const added = ((await page.getAnnotations()) as object[]).flatMap(addedWordsOf);
  return { lines: linesOf(pieces), height, slanted, added };
}

async function readPages(bytes: Uint8Array): Promise<ReadPage[]> {
  // The library is loaded first, so that a failure to load it is not blamed on the file.
  await getResolvedPDFJS();
  try {
    // With `stopAtErrors`, a damaged page fails instead of giving a part of its words.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, stopAtErrors: true });
    try {
      if (pdf.numPages > IMPORT_LIMITS.pdfPages)
        throw new Refusal("file_too_complex", `This PDF has more than ${IMPORT_LIMITS.pdfPages} pages.`);
      const pages: ReadPage[] = [];
      for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(await pdf.getPage(number)));
      return pages;
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    if (isRefusal(error)) throw error;
    if ((error as Error).name === "PasswordException")
      throw new Refusal("file_encrypted", "This PDF has a password, so its words cannot be read.");
    throw new Refusal("file_damaged", "This file cannot be read as a PDF, because it is broken or incomplete.");
  }
}

function leftOut(what: string, all: string[]): string[] {
  const distinct = [...new Map(all.map((words) => [words.replace(/\d+/g, ""), words])).values()];
  const shown = distinct.slice(0, QUOTED.examples).map((each) => Array.from(each).slice(0, QUOTED.characters).join(""));
  const more = distinct.length > shown.length ? ", and more" : "";
  return all.length > 0 ? [`${what} were left out: ${shown.map(quoted).join(", ")}${more}.`] : [];
}

/** Gives a PDF's words in reading order. A file that cannot be read gets a `Refusal`. */
export async function readPdf(bytes: Uint8Array): Promise<ReadText> {
  const pages = await readPages(bytes);
  const margins = headersAndFootersOf(pages);
  const bodies = pages.map(({ lines }) => lines.filter((line) => !margins.has(line)));
  const { text } = writeMarkdown(paragraphsIn(bodies.flatMap(inReadingOrder)));
  const unreadable = text.match(UNREADABLE)?.length ?? 0;
  if (!text || unreadable > text.length / 10)
    throw new Refusal("no_text_in_file", "This PDF has no text that can be read. It is probably a scan.");
  const empty = bodies.flatMap((lines, at) => (lines.length > 0 ? [] : at + 1));
  const warnings = [
    CHECK,
    empty.length > 0 && `These pages have no text, and may be scans: ${empty.join(", ")}.`,
    unreadable > 0 && "Some characters could not be read. Each is shown as \uFFFD.",
    ...leftOut(
      "Headers and footers",
      Array.from(margins, (line) => line.text),
    ),
    ...leftOut(
      "Slanted or sideways words, such as a watermark,",
      pages.flatMap(({ slanted }) => slanted),
    ),
    ...leftOut(
      "Form fields and notes",
      pages.flatMap(({ added }) => added),
    ),
  ];
  return { markdown: text.replace(UNREADABLE, "\uFFFD"), warnings: warnings.filter((each) => each !== false) };
}
