import { countHidden } from "./hidden-characters";
import { textOf, type Part, type Piece } from "./parts";
import { toBlocks } from "./to-parts";
import { tokenize, TooIntricate } from "./tokenize";

/** Costs are in plain elements, of about 25 bytes each. */
const COSTS: Partial<Record<Part["kind"], number>> = {
  codeBlock: 35,
  image: 25,
  link: 5,
  table: 4,
  source: 3,
  marker: 2,
};
const HIDDEN_RUN_COST = 4;
const BYTES_PER_ELEMENT = 25;

const budgetFor = (text: string): number => Math.min(20_000, 300 + text.length / 3);

function costOf(pieces: Piece[], marksHidden: boolean): number {
  return pieces.reduce((sum, piece) => {
    if (typeof piece === "string") return sum + (marksHidden ? HIDDEN_RUN_COST * countHidden(piece) : 0);
    const own = (COSTS[piece.kind] ?? 1) + (piece.detail?.length ?? 0) / BYTES_PER_ELEMENT + (piece.indent ? 2 : 0);
    return sum + own + costOf(piece.children, marksHidden);
  }, 0);
}

const SPACES_AND_PUNCTUATION = /[\t\n\p{Zs}!-/:-@[-`{-~“”]+/gu;
/** All that the headings, stress, lists, quotations, code, links and tables of a document are made of. */
const SPACES_AND_DOCUMENT_MARKS = /[\t\n\p{Zs}#*~`<>|:!"'()[\]“”-]+/gu;
/** Only a backslash lets a table's cell hold a bar, so there it formats. */
const BACKSLASHES = /\\+\|?/g;

/** A text without what may be formatting, and then its numbers one by one. */
function substanceOf(text: string, isDocument: boolean): string {
  const formatting = isDocument ? SPACES_AND_DOCUMENT_MARKS : SPACES_AND_PUNCTUATION;
  const unescaped = text.replace(BACKSLASHES, (marks) => (marks.endsWith("|") ? "|" : marks));
  return `${unescaped.replace(formatting, "")} ${text.match(/\p{N}+/gu)?.join(" ") ?? ""}`;
}

/** The last guard, whatever the parser did: a block that would lose, add or move anything is shown as its source. */
function faithful(pieces: Piece[], source: string, isDocument: boolean): Piece[] {
  const shown = textOf(pieces, true);
  const isBlank = shown.trim() === "" && !pieces.some((piece) => typeof piece !== "string" && piece.kind === "hr");
  if (!isBlank && substanceOf(shown, isDocument) === substanceOf(source, isDocument)) return pieces;
  return [{ kind: "source", children: [source.replace(/^\n+/, "")] }];
}

function toPieces(text: string, isDocument: boolean): Piece[] {
  const lines = text.split(/\r\n?|\n/);
  const blocks = toBlocks(tokenize(text, isDocument), lines, isDocument);
  // Every line belongs to a block, also one that the parser passed over.
  return blocks.flatMap(({ pieces, end }, index) => {
    const own = lines.slice(blocks[index - 1]?.end ?? 0, index === blocks.length - 1 ? undefined : end);
    return faithful(pieces, own.join("\n"), isDocument);
  });
}

/** Null when the text nests too deeply, or would grow out of proportion, to be worth formatting. */
export function parseMarkdown(text: string, isDocument = false): Piece[] | null {
  try {
    const pieces = toPieces(text.replace(/^\uFEFF/, ""), isDocument);
    return costOf(pieces, isDocument) > budgetFor(text) ? null : pieces;
  } catch (error) {
    if (error instanceof TooIntricate) return null;
    throw error;
  }
}
