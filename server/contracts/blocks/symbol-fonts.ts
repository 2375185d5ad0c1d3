import { withWordSymbols } from "../../platform/markdown/word-symbols";
import { BULLET } from "./blocks.types";

const PRIVATE_CODES = 0xf000;
export const UNKNOWN_SYMBOL = "\uFFFD";

/** Each row gives the shapes of consecutive codes. */
function shapes(rows: Record<number, string>): Map<number, string> {
  const entries = Object.entries(rows).flatMap(([first, row]) =>
    Array.from(row, (shape, index): [number, string] => [Number(first) + index, shape]),
  );
  return new Map(entries);
}

/** In these fonts a code is drawn as a symbol, whichever letter it stands for elsewhere. */
const FONTS = new Map([
  [
    "symbol",
    shapes({
      0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
      0xa0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
      0xc4: "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
      0xf1: "〉∫",
    }),
  ],
  ["wingdings", shapes({ 0x28: "☎✆✉✉", 0x4a: "☺😐☹", 0x6c: "●❍■☐☐☐☐⬧⧫◆", 0x9f: "•▪○", 0xdf: "←→↑↓", 0xe7: "←→↑↓" })],
  ["wingdings 2", shapes({ 0x2a: "☐", 0x30: "☐", 0x35: "☐", 0x4f: "✗✓☒☑☒☒", 0x97: "•●○", 0xa2: "■☐" })],
  ["wingdings 3", shapes({})],
  ["webdings", shapes({ 0x61: "✓", 0x63: "☐", 0x72: "✗" })],
]);

/** The characters that a text in this font is drawn as. */
export function drawnIn(font: string | undefined, text: string): string {
  const name = font?.toLowerCase() ?? "";
  const table = FONTS.get(name);
  if (!table) return withWordSymbols(text);
  return text.replace(/[!-\u00FF\uF020-\uF0FF]/g, (character) => {
    const code = character.charCodeAt(0) % PRIVATE_CODES;
    if (code === 0x20 || character === "\u00A0") return " ";
    const usual = name === "wingdings" ? withWordSymbols(String.fromCharCode(PRIVATE_CODES + code)) : "";
    return table.get(code) ?? (/^\P{Co}/u.test(usual) ? usual : UNKNOWN_SYMBOL);
  });
}

/** All bullets become one, but a check box or a word in a bullet's place has a meaning. */
export function labelOfBullet(drawn: string): string {
  const text = drawn.trim();
  return text.length > 1 || /^[☐☑☒□✓✔✗✘]?$/.test(text) ? text : BULLET;
}
