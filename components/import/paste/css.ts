import type { Look } from "@/server/contracts/blocks/blocks.types";
import { pointsIn } from "@/server/contracts/blocks/lengths";

// A parsed page has no computed styles, and the browser would drop Word's own `mso-` properties. So they are read here.

export type Declarations = Partial<Record<string, string>>;

export interface PastedLook extends Look {
  font?: string;
  keepsSpace?: boolean;
}

export const STYLE_SHEETS = /<style\b[^>]*>([^]*?)(?:<\/style>|$)/gi;

function declarationsIn(css: string): Declarations {
  const pairs = css.split(";").map((each) => each.split(":").map((half) => half.trim().toLowerCase()));
  return Object.fromEntries(pairs.map(([name = "", value = ""]) => [name, value]));
}

/** Gives an element's styles from its own attribute and from rules such as `h2`, `.Clause` and `p.Clause`. */
export function stylesIn(html: string): (element: Element) => Declarations {
  const rules = new Map<string, Declarations>();
  for (const [, sheet = ""] of html.matchAll(STYLE_SHEETS)) {
    for (const rule of sheet.replace(/\/\*[^]*?(?:\*\/|$)|<!--/g, "").split("}")) {
      const [selectors = "", css = ""] = rule.split("{");
      const declarations = declarationsIn(css);
      for (const selector of selectors.split(",").map((each) => each.trim().toLowerCase()))
        rules.set(selector, { ...rules.get(selector), ...declarations });
    }
  }
  return (element) => {
    const { localName, classList } = element;
    const classes = Array.from(classList, (name) => `.${name.toLowerCase()}`);
    const selectors = [localName, ...classes, ...classes.map((name) => localName + name)];
    const own = declarationsIn(element.getAttribute("style") ?? "");
    return [...selectors.map((each) => rules.get(each)), own].reduce<Declarations>(
      (all, more) => ({ ...all, ...more }),
      {},
    );
  };
}

/** How far the block stands from the margin at which its lines begin. */
export function marginOf(css: Declarations): number {
  const [top, right = top, , left = right] = css.margin?.split(/\s+/) ?? [];
  return pointsIn(css.direction === "rtl" ? (css["margin-right"] ?? right) : (css["margin-left"] ?? left)) ?? 0;
}

const TAG_LOOKS = new Map<string, PastedLook>([
  ["b", { isBold: true }],
  ["strong", { isBold: true }],
  ["i", { isItalic: true }],
  ["em", { isItalic: true }],
  ["s", { isStruck: true }],
  ["strike", { isStruck: true }],
  ["del", { isStruck: true }],
  ["u", { isUnderlined: true }],
  ["sup", { script: "super" }],
  ["sub", { script: "sub" }],
  ["pre", { keepsSpace: true }],
]);

export function lookOf(element: Element, css: Declarations, around: PastedLook): PastedLook {
  const look = { ...around, ...TAG_LOOKS.get(element.localName) };
  const { "font-weight": weight, "font-style": slant, "vertical-align": shift, "white-space": space } = css;
  const decoration = css["text-decoration-line"] ?? css["text-decoration"];
  if (weight) look.isBold = weight.startsWith("bold") || Number(weight) >= 600;
  if (slant) look.isItalic = slant !== "normal";
  if (shift === "super" || shift === "sub") look.script = shift;
  if (space) look.keepsSpace = space.startsWith("pre");
  // Google Docs repeats the first words' decoration on a list's item, and switches it off for the others.
  if (decoration && element.localName !== "li") {
    look.isStruck = Boolean(look.isStruck) || decoration.includes("line-through");
    look.isUnderlined = Boolean(look.isUnderlined) || decoration.includes("underline");
  }
  look.size = pointsIn(css["font-size"]) ?? look.size;
  look.font = (css["font-family"] ?? element.getAttribute("face"))?.split(",")[0]?.replace(/["']/g, "") ?? look.font;
  return look;
}
