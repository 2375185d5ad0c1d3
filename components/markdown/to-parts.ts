import type { Token } from "markdown-it";
import { standsAlone, textOf, type Part, type Piece } from "./parts";
import { encodeAddress, FIGURE, MAX_DEPTH, TooIntricate } from "./tokenize";

interface Node {
  token: Token;
  closer?: Token;
  children: Node[];
}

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

/** Numbers are the written ones. So are bullets that may be signs, as in `- 5` and `+ 3`. */
function listPart({ token, children }: Node, items: Piece[][]): Part {
  const isNumbered = token.tag === "ol";
  const isWritten = isNumbered || token.markup === "+" || items.some((item) => FIGURE.test(textOf(item).trimStart()));
  const parts = children.map(({ token: { info, markup } }, index) => {
    const item = items[index] ?? [];
    return isWritten ? part("li", [part("marker", [`${info}${markup} `]), ...item], info) : part("li", item);
  });
  return part(isNumbered ? "ol" : "ul", parts, isWritten ? "written" : undefined);
}

interface Place {
  lines: string[];
  inCell?: boolean;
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
      return part("source", [place.lines.slice(...(token.map ?? [0, 0])).join("\n")]);
    case "link_open":
    case "image":
      return linkPieces(node, within(children));
    case "paragraph_open":
      return token.hidden ? within(children) : part("p", within(children));
    case "heading_open":
      return part("heading", within(children), token.tag);
    case "bullet_list_open":
    case "ordered_list_open":
      return listPart(
        node,
        children.map((item) => within(item.children)),
      );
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
export function toBlocks(tokens: Token[], lines: string[]): { pieces: Piece[]; end: number }[] {
  return nest(tokens).map((node) => {
    const pieces = [convert(node, { lines })].flat();
    keepFiguresApart(pieces);
    return { pieces, end: node.token.map?.[1] ?? lines.length };
  });
}
