import MarkdownIt, { type StateCore, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { isEscape, withoutOperators } from "./delimiters";
import { indentedParagraphs, indentOf, plainLine, type Position } from "./written-lines";

export const MAX_DEPTH = 32;
const MAX_TOKENS = 30_000;

export class TooIntricate extends Error {}

/** How a text begins when a `-`, `+` or `>` before it may be its sign. */
export const FIGURE = /^[*_]*(?:=|(?:[A-Z]{3} |[A-Z]{0,2}\p{Sc})?[-+.\p{Sc}\p{Zs}]{0,4}\p{N})/u;

type Parser = InstanceType<typeof MarkdownIt>;

const standard = new MarkdownIt().use(cjkFriendly);

/** An address as a browser will ask for it. */
export const encodeAddress = (address: string): string => standard.normalizeLink(address);

class BlockState extends standard.block.State {
  private rowStart = 0;

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    // A kilobyte of ragged table fills in 65,000 cells. Counting while parsing stops that before the work is done.
    if (this.tokens.length > Math.min(MAX_TOKENS, 500 + 2 * this.src.length)) throw new TooIntricate();
    if (type === "tr_open") this.rowStart = this.tokens.length;
    if (type === "tr_close") this.pushCellsBeyondHeader();
    const token = super.push(type, tag, nesting);
    if (type === "list_item_open") token.meta = { indent: indentOf(this, this.line) } satisfies Position;
    return token;
  }

  private pushCellsBeyondHeader(): void {
    const line = this.tokens[this.rowStart]?.map?.[0] ?? 0;
    const row = this.src.slice((this.bMarks[line] ?? 0) + (this.tShift[line] ?? 0), this.eMarks[line]).trim();
    const cells = row.replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
    const kept = this.tokens.slice(this.rowStart).filter(({ type }) => type === "inline").length;
    for (const cell of cells.slice(kept)) {
      this.push("td_open", "td", 1);
      Object.assign(this.push("inline", "", 0), { content: cell.trim().replaceAll("\\|", "|"), children: [] });
      this.push("td_close", "td", -1);
    }
  }
}

let inlineTokens = 0;

class InlineState extends standard.inline.State {
  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    if (++inlineTokens > 2 * MAX_TOKENS) throw new TooIntricate();
    const token = super.push(type, tag, nesting);
    // The parser keeps the label of `[text][label]` only in capitals.
    if (type === "link_close" && this.src.startsWith("][", this.pos)) {
      token.info = this.src.slice(this.pos + 1, this.src.indexOf("]", this.pos + 1) + 1);
    }
    return token;
  }

  override scanDelims(start: number, canSplitWord: boolean): ReturnType<typeof withoutOperators> {
    return withoutOperators(super.scanDelims(start, canSplitWord), this.src, start);
  }
}

/** Makes a token of whatever the pattern matches, before Markdown's own rules can read it as marks. */
function addInlineRule(
  parser: Parser,
  type: string,
  pattern: RegExp,
  isExempt?: (source: string, at: number) => boolean,
): void {
  parser.inline.ruler.before("escape", type, (state, silent) => {
    pattern.lastIndex = state.pos;
    const written = pattern.exec(state.src)?.[0];
    if (!written || pattern.lastIndex > state.posMax || isExempt?.(state.src, state.pos)) return false;
    if (!silent) state.push(type, "", 0).content = written;
    state.pos += written.length;
    return true;
  });
}

/** `> 100` may quote a number or compare with it, so the sign stays. */
function keepGreaterThan({ src, tokens }: StateCore): void {
  const lines = src.split("\n");
  for (const token of tokens) {
    if (token.type !== "inline" || !token.map || token.level < 2) continue;
    const [first] = token.map;
    const signed = token.content.split("\n").map((line, index) => {
      const text = line.trim();
      const lead = lines[first + index]?.trimEnd().slice(0, -text.length) ?? "";
      const isSigned = FIGURE.test(text) && lead.trimEnd().endsWith(">");
      return isSigned ? lead.slice(lead.lastIndexOf(">")) + text : line;
    });
    token.content = signed.join("\n");
  }
}

/** Gives back the sign that the parser trims from `## Order #`. */
function keepTrimmedMarks({ src, tokens }: StateCore): void {
  const lines = src.split("\n");
  for (const [index, token] of tokens.entries()) {
    const opener = token.type === "inline" ? tokens[index - 1] : undefined;
    const heading = opener?.type === "heading_open" ? lines[opener.map?.[0] ?? 0] : undefined;
    if (heading && token.content && /[ \t]#$/.test(heading.trimEnd())) token.content += " #";
  }
}

/** A backslash, with the mark that it keeps from formatting. */
const BACKSLASH = /\\[\\*_~`[\]<]?/y;

function newParser(): Parser {
  // The parser drops what lies deeper than its own limit, so ours comes first.
  const parser = new MarkdownIt({ html: false, linkify: true, breaks: true, maxNesting: MAX_DEPTH * 2 });
  parser.block.State = BlockState;
  parser.inline.State = InlineState;
  // Entities and link definitions are shown as they were written.
  parser.disable(["entity", "strip_references"]);
  // Otherwise file names such as README.md and setup.py become links.
  parser.linkify.set({ fuzzyLink: false });
  parser.normalizeLink = parser.normalizeLinkText = (address) => address;
  // Any other link stays text, brackets and all. A relative one would point at this server's own actions.
  parser.validateLink = (address) => /^(https?:\/\/|mailto:)/i.test(address);
  parser.block.ruler.at("paragraph", indentedParagraphs);
  parser.core.ruler.after("block", "greater_than", keepGreaterThan);
  addInlineRule(parser, "br_tag", /<br ?\/?>/iy);
  // In O`Brien and in `this' and `that', a backtick opens no code.
  addInlineRule(parser, "apostrophe", /(?<=[\p{sc=Latin}\d])`|`(?=[^`]+'[^`']*\s`\p{L})/uy);
  return parser;
}

const forMessages = newParser();
addInlineRule(forMessages, "backslash", BACKSLASH, isEscape);

// Most contracts were not written as Markdown, so a document has none of the syntax that ordinary writing falls into.
const forDocuments = newParser().disable(["code", "lheading"]);
forDocuments.block.ruler.before("fence", "plain_line", plainLine);
forDocuments.core.ruler.after("block", "trimmed_marks", keepTrimmedMarks);
addInlineRule(forDocuments, "backslash", BACKSLASH);
addInlineRule(forDocuments, "underscores", /_+/y);

/** The parser's tokens, from a Markdown that leaves as text whatever it would otherwise swallow. */
export function tokenize(text: string, isDocument: boolean): Token[] {
  inlineTokens = 0;
  const tokens = (isDocument ? forDocuments : forMessages).parse(text, {});
  // One long link definition can be cited thousands of times.
  const attributeLength = tokens
    .flatMap(({ children }) => children ?? [])
    .flatMap(({ attrs }) => attrs ?? [])
    .reduce((sum, [, value]) => sum + `${value}`.length, 0);
  if (attributeLength > 2_000 + 4 * text.length) throw new TooIntricate();
  return tokens;
}
