import { BULLET } from "@/server/contracts/blocks/blocks.types";
import type { Losses } from "@/server/contracts/blocks/losses";
import { formatNumber } from "@/server/contracts/blocks/number-formats";
import { drawnIn, labelOfBullet } from "@/server/contracts/blocks/symbol-fonts";
import type { Declarations } from "./css";

/** Word's name for each format of CSS's `list-style-type`, and of a list's `type`. */
const FORMATS = new Map(
  Object.entries({
    "decimal-leading-zero": "decimalZero",
    "lower-alpha": "lowerLetter",
    "lower-latin": "lowerLetter",
    "upper-alpha": "upperLetter",
    "upper-latin": "upperLetter",
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "lower-greek": "lowerGreek",
    hebrew: "hebrew1",
    "cjk-ideographic": "chineseCounting",
    a: "lowerLetter",
    A: "upperLetter",
    i: "lowerRoman",
    I: "upperRoman",
  }),
);

export interface OpenList {
  element: Element;
  css: Declarations;
  depth: number;
  next: number;
}

function integerOf(element: Element, attribute: string): number | undefined {
  const value = element.getAttribute(attribute) ?? "";
  return /^-?\d{1,9}$/.test(value) ? Number(value) : undefined;
}

const typeOf = (css: Declarations): string | undefined =>
  css["list-style-type"] ??
  css["list-style"]
    ?.replace(/inside|outside/, "")
    .trim()
    .split(" ")
    .at(-1);

export const openList = (element: Element, css: Declarations, around: OpenList | undefined): OpenList => ({
  element,
  css,
  depth: (around?.depth ?? 0) + 1,
  next: integerOf(element, "start") ?? 1,
});

/** Word online puts each item in a list of its own, and only names its level. */
export const depthOf = (item: Element, list: OpenList): number => integerOf(item, "data-aria-level") ?? list.depth;

/** Works out the numbers of `<li>` elements, which the browser would draw. */
export class ItemLabels {
  /** The last number at each level of each of Word online's lists, for patterns such as `%1.%2`. */
  private readonly numbers = new Map<string | null, string[]>();

  /** The last number at each level, with those of the levels above it, as in `7.4`. Only numbers in digits have one. */
  private readonly paths: (string | undefined)[] = [];

  constructor(
    private readonly losses: Losses,
    private readonly dropsPatterns: boolean,
  ) {}

  /**
   * Google Docs and LibreOffice give `7.4` as item 4 of a list inside item 7. In a contract, digits under digits nearly
   * always mean that.
   */
  private guessed(number: string, isInDigits: boolean, depth: number): string {
    const above = isInDigits && this.dropsPatterns ? this.paths[depth - 2] : undefined;
    const path = above ? `${above}.${number}` : number;
    this.paths.length = depth - 1;
    this.paths.push(isInDigits ? path : undefined);
    return above ? path : `${number}.`;
  }

  next(item: Element, css: Declarations, list: OpenList): string {
    const checked = item.getAttribute("aria-checked");
    if (checked) return checked === "true" ? "☒" : "☐";
    const type = typeOf(css) ?? typeOf(list.css) ?? list.element.getAttribute("type") ?? "";
    if (type === "none") return "";
    const pattern = item.getAttribute("data-leveltext");
    if (list.element.localName === "ul")
      return pattern ? labelOfBullet(drawnIn(item.getAttribute("data-font") ?? undefined, pattern)) : BULLET;

    const value = integerOf(item, "value") ?? integerOf(item, "data-aria-posinset") ?? list.next;
    list.next = value + 1;
    const number = formatNumber(value, FORMATS.get(type) ?? "decimal");
    if (!pattern) {
      if (!css["mso-list"] && (list.depth > 1 || FORMATS.has(type))) this.losses.note("listNumbers");
      return this.guessed(number, !FORMATS.has(type), list.depth);
    }
    const id = item.getAttribute("data-listid");
    const numbers = this.numbers.get(id) ?? [];
    this.numbers.set(id, numbers);
    numbers[depthOf(item, list) - 1] = number;
    return pattern.replace(/%(\d)/g, (_, level: string) => {
      const known = numbers[Number(level) - 1];
      // The copied part began below that level, so its number is not on the clipboard.
      if (!known) this.losses.note("listNumbers");
      return known ?? "?";
    });
  }
}
