import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { withoutOperators } from "./delimiters";

export const MAX_DEPTH = 32;
const MAX_TOKENS = 30_000;

export class TooIntricate extends Error {}

/** How a text begins when a `-`, `+` or `>` before it may be its sign. */
export const FIGURE = /^[*_]*[-+=.\p{Sc} ]{0,4}\p{N}/u;

// The parser drops what lies deeper than its own limit, so ours comes first.
const parser = new MarkdownIt({ html: false, linkify: true, breaks: true, maxNesting: MAX_DEPTH * 2 });
parser.use(cjkFriendly);
// Entities and link definitions are shown as they were written.
parser.disable(["entity", "strip_references"]);
// Otherwise file names such as README.md and setup.py become links.
parser.linkify.set({ fuzzyLink: false });

/** An address as a browser will ask for it. */
export const encodeAddress = parser.normalizeLink.bind(parser);
parser.normalizeLink = parser.normalizeLinkText = (address) => address;
// Any other link stays text, brackets and all. A relative one would point at this server's own actions.
parser.validateLink = (address) => /^(https?:\/\/|mailto:)/i.test(address);

parser.block.State = class extends parser.block.State {
  private rowStart = 0;

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    // A kilobyte of ragged table fills in 65,000 cells. Counting while parsing stops that before the work is done.
    if (this.tokens.length > Math.min(MAX_TOKENS, 500 + 2 * this.src.length)) throw new TooIntricate();
    if (type === "tr_open") this.rowStart = this.tokens.length;
    if (type === "tr_close") this.pushCellsBeyondHeader();
    return super.push(type, tag, nesting);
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
};

let inlineTokens = 0;

parser.inline.State = class extends parser.inline.State {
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
};

function addInlineRule(type: string, pattern: RegExp): void {
  parser.inline.ruler.before("escape", type, (state, silent) => {
    pattern.lastIndex = state.pos;
    const written = pattern.exec(state.src)?.[0];
    if (!written || pattern.lastIndex > state.posMax) return false;
    if (!silent) state.push(type, "", 0).content = written;
    state.pos += written.length;
    return true;
  });
}

addInlineRule("br_tag", /<br ?\/?>/iy);
// In \\server and C:\Users\.ssh, a backslash escapes nothing.
addInlineRule("path_separator", /\\[\\.](?=\p{L})/uy);

// `> 100` may quote a number or compare with it, so the sign stays.
parser.core.ruler.after("block", "greater_than", ({ src, tokens }) => {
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
});

/** The parser's tokens, from a Markdown that leaves as text whatever it would otherwise swallow. */
export function tokenize(text: string): Token[] {
  inlineTokens = 0;
  const tokens = parser.parse(text, {});
  // One long link definition can be cited thousands of times.
  const attributeLength = tokens
    .flatMap(({ children }) => children ?? [])
    .flatMap(({ attrs }) => attrs ?? [])
    .reduce((sum, [, value]) => sum + `${value}`.length, 0);
  if (attributeLength > 2_000 + 4 * text.length) throw new TooIntricate();
  return tokens;
}
