import Big from "big.js";

// Figures as a contract writes them, such as 15,000.00 or 15.000,00. The pages import this file too.

/** How a term's figure stood in the text, so that each offer is written in the same way. */
export type Spelling = {
  /** What sets the thousands apart, or nothing. */
  thousands: string;
  point: string;
  /** The fewest decimals to write. */
  decimals: number;
};

/** Digits, with any marks between them, and with a space only before a group of three. */
const FIGURES = /\p{Nd}+(?:[.,'’٫٬，．]\p{Nd}+|[ \u00A0\u202F]\p{Nd}{3}(?!\p{Nd}))*/gu;

export interface Figure {
  start: number;
  end: number;
  written: string;
}

/** The figures that touch a part of a text. Each is taken whole, even if that part has only some of its digits. */
export function figuresIn(text: string, part: { start: number; end: number }): Figure[] {
  return [...text.matchAll(FIGURES)]
    .map(({ 0: written, index: start }) => ({ start, end: start + written.length, written }))
    .filter(({ start, end }) => start < part.end && end > part.start);
}

/** `value` settles whether the last mark of a figure such as 1.500 is its decimal point. */
export function spellingOf(figure: string, value: number): Spelling {
  const groups = figure.split(/\P{Nd}/u);
  const marks = figure.match(/\P{Nd}/gu) ?? [];
  const wholeDigits = Math.trunc(value).toString().length;
  const hasPoint =
    marks.length > 0 &&
    groups
      .slice(0, -1)
      .join("")
      .replace(/^0+(?=.)/, "").length === wholeDigits;
  const thousands = (hasPoint ? marks.slice(0, -1) : marks)[0] ?? "";
  return {
    thousands,
    point: (hasPoint ? marks.at(-1) : undefined) ?? (thousands === "." ? "," : "."),
    decimals: hasPoint ? (groups.at(-1)?.length ?? 0) : 0,
  };
}

export function spell(value: number, { thousands, point, decimals }: Spelling): string {
  const [whole = "", written = ""] = Big(value).toFixed().split(".");
  const fraction = written.padEnd(decimals, "0");
  return whole.replace(/\B(?=(?:\d{3})+$)/g, thousands) + (fraction && point + fraction);
}

/** Whether figures can be marked as terms. A room that was made with terms keeps exactly those. */
export const takesMarks = (terms: readonly object[]): boolean => terms.every((term) => "spelling" in term);
