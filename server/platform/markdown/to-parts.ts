import type { Token } from "markdown-it";
import { canBeStressed } from "./delimiters";
import { standsAlone, textOf, type Part, type Piece } from "./parts";
import { encodeAddress, FIGURE, MAX_DEPTH, TooIntricate } from "./tokenize";
import type { Position } from "./written-lines";

interface Node {
  token: Token;
  closer?: Token;
  children: Node[];
}

interface Place {
  lines: string[];
  isDocument: boolean;
  inCell?: boolean;
}

const positionOf = ({ token }: Node): Position => ({ indent: 0, ...token.meta });

function nest(tokens: Token[]): Node[] {
  const root: Node[] = [];
  const open: Node[] = [];
  for (const token of tokens.flatMap((each) => (each.type === "inline" ? (each.children ?? []) : each))) {
    if (token.nesting === -1) {
      const closed = open.pop();
      if (closed) closed.closer = token;
      continue;
    }
    const node: Node = { token, children: [] };
    (open.at(-1)?.children ?? root).push(node);
    if (token.nesting === 1 && open.push(node) >= MAX_DEPTH) throw new TooIntricate();
  }
  return root;
}

const part = (kind: Part["kind"], children: Piece[] = [], detail?: string): Part => ({ kind, children, detail });

function linkPieces({ token, closer }: Node, inner: Piece[]): Piece[] {
  const isImage = token.type === "image";
  const address = `${token.attrGet(isImage ? "src" : "href")}`;
  const isCitation = Boolean(token.meta?.label);
  const label = isImage ? [token.content] : inner;
  const hasLabel = textOf(label).trim() !== "";
  const link = part(isImage ? "image" : "link", hasLabel ? label : [address], encodeAddress(address));
  if (token.info === "auto") return [link];

  const pieces = [link];
  // A citation's address and title stand in its definition.
  const title = isCitation ? null : token.attrGet("title");
  if (isCitation && closer?.info) pieces.push(part("aside", [closer.info]));
  if (hasLabel && !isCitation && /^mailto:/i.test(address)) pieces.push(part("aside", [` (${address})`]));
  else if (hasLabel) pieces.push({ ...part("address", [` (${address})`]), unshown: isCitation ? "" : address });
  if (title) pieces.push(part("aside", [` “${title}”`]));
  return pieces;
}

/** Numbers are the written ones. So are bullets that may be signs, as in `- 5` and `+ 3`, or a footnote's star. */
function listPart({ token, children }: Node, items: Piece[][], { isDocument }: Place): Part {
  const isNumbered = token.tag === "ol";
  const mayBeSign = items.some((item) => item.length === 0 || FIGURE.test(textOf(item).trimStart()));
  const isWritten = isNumbered || mayBeSign || token.markup === "+" || (isDocument && token.markup === "*");
  const parts = children.map(({ token: { info, markup } }, index) => {
    const item = items[index] ?? [];
    return isWritten ? part("li", [part("marker", [`${info}${markup} `]), ...item], info) : part("li", item);
  });
  return part(isNumbered ? "ol" : "ul", parts, isWritten ? "written" : undefined);
}

/** Markdown takes items that differ by a column or two for equals, where their writer set one under the other. */
function runsByIndent(items: Node[]): Node[][] {
  const runs: Node[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run?.[0] && positionOf(run[0]).indent === positionOf(item).indent) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

function paragraphPieces(node: Node, inner: Piece[]): Piece[] {
  const { indent, isJoined } = positionOf(node);
  return node.token.hidden && indent === 0 && !isJoined ? inner : [{ ...part("p", inner), indent, isJoined }];
}

function stressedPieces({ token }: Node, inner: Piece[], { isDocument }: Place): Piece[] {
  const words = textOf(inner);
  // Single stars on two lines of a document are more likely two footnotes' than one stress.
  const marksFootnotes = isDocument && token.tag === "em" && words.includes("\n");
  if (marksFootnotes || !canBeStressed(words)) return [token.markup, ...inner, token.markup];
  return [part(token.tag as Part["kind"], inner)];
}

function sourceOf({ token }: Node, { lines }: Place): Part {
  return part("source", [lines.slice(...(token.map ?? [0, 0])).join("\n")]);
}

function convert(node: Node, place: Place): Piece | Piece[] {
  const { token, children } = node;
  const within = (nodes: Node[], inCell = place.inCell): Piece[] =>
    nodes.flatMap((child) => convert(child, { ...place, inCell }));
  switch (token.type) {
    case "softbreak":
    case "hardbreak":
      return part("br");
    case "br_tag":
      return place.inCell ? { ...part("br"), unshown: token.content } : token.content;
    case "hr":
      return part("hr");
    case "code_inline":
      return part("code", [token.content]);
    case "fence":
    case "code_block":
      return part("codeBlock", [token.info.trim(), "\n", token.content.replace(/\n$/, "")]);
    case "reference_definition":
      return sourceOf(node, place);
    case "link_open":
    case "image":
      return linkPieces(node, within(children));
    case "paragraph_open":
      return paragraphPieces(node, within(children));
    case "em_open":
    case "strong_open":
    case "s_open":
      return stressedPieces(node, within(children), place);
    case "table_open":
      // Two names over two rows of dashes are places to sign, and no table.
      return place.isDocument && children.length === 1 ? sourceOf(node, place) : part("table", within(children));
    case "heading_open":
      return part("heading", within(children), token.tag);
    case "bullet_list_open":
    case "ordered_list_open":
      return runsByIndent(children).map((items) => {
        const contents = items.map((item) => within(item.children));
        const list = listPart({ token, children: items }, contents, place);
        const { indent } = positionOf(items[0] ?? node);
        return indent > 0 ? { ...part("indented", [list]), indent } : list;
      });
    case "th_open":
    case "td_open":
      return part(token.tag as Part["kind"], within(children, true), `${token.attrGet("style") ?? ""}`);
    default:
      return token.nesting === 1 ? part(token.tag as Part["kind"], within(children)) : token.content;
  }
}

/** Two figures with only marks between them, as in `[1](…)[2](…)`, must not read as one. */
function keepFiguresApart(pieces: Piece[], afterFigure = false): boolean {
  pieces.forEach((piece, index) => {
    if (typeof piece === "string") {
      if (afterFigure && /^\p{N}/u.test(piece)) pieces[index] = ` ${piece}`;
      if (piece) afterFigure = /\p{N}$/u.test(piece.slice(-2));
    } else if (piece.kind !== "address") {
      const isInline = !standsAlone(piece);
      afterFigure = keepFiguresApart(piece.children, isInline && afterFigure) && isInline;
    }
  });
  return afterFigure;
}

/** Each outermost block, with the number of the line after its last. */
export function toBlocks(tokens: Token[], lines: string[], isDocument: boolean): { pieces: Piece[]; end: number }[] {
  return nest(tokens).map((node) => {
    const pieces = [convert(node, { lines, isDocument })].flat();
    keepFiguresApart(pieces);
    return { pieces, end: node.token.map?.[1] ?? lines.length };
  });
}
