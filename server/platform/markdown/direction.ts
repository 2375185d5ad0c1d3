const NOT_RIGHT_TO_LEFT = /[^\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]+/gu;

export type Direction = "ltr" | "rtl" | "auto";

export const hasRightToLeft = (text: string): boolean => text.replace(NOT_RIGHT_TO_LEFT, "") !== "";

/**
 * A paragraph's `dir`, by most of its letters, web addresses aside. The browser's own `auto` goes by the first letter,
 * which in Arabic or Hebrew is often that of a Latin name. It is left to decide where there is no doubt, or a tie.
 */
export function directionOf(text: string): Direction {
  if (!hasRightToLeft(text)) return "auto";
  const letters = text.replace(/https?:\/\/\S+/g, "").replace(/\P{L}+/gu, "");
  const lead = 2 * letters.replace(NOT_RIGHT_TO_LEFT, "").length - letters.length;
  return lead > 0 ? "rtl" : lead < 0 ? "ltr" : "auto";
}

/** For one box of several paragraphs, such as a text area. Where they differ, `auto` lets each go its own way. */
export function sharedDirectionOf(text: string): Direction {
  if (!hasRightToLeft(text)) return "auto";
  const paragraphs = text.split("\n").filter((line) => /\p{L}/u.test(line));
  const [first = "auto", ...others] = new Set(paragraphs.map(directionOf));
  return others.length === 0 ? first : "auto";
}
