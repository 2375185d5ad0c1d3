import type { Line } from "./lines";

export interface Page {
  lines: Line[];
  height: number;
}

/** The share of a page's height, at its top and at its bottom, in which headers and footers stand. */
const MARGIN = 0.11;
/** Ordinary text hardly ever comes this near the edge, so here a line counts if it stands on only two pages. */
const EDGE = 0.08;
const PAGE_NUMBER = /^(?:page \d+(?: of \d+)?|\d+ ?\/ ?\d+|[-–] ?\d+ ?[-–])$/i;

/** A line's words and place, as they are and with each of its numbers counted from the page's own. */
function keysOf({ text, baseline }: Line, page: number): string[] {
  const counted = Array.from(
    text.matchAll(/\d+/g),
    ({ 0: digits, index }) => `${text.slice(0, index)}<${Number(digits) - page}>${text.slice(index + digits.length)}`,
  );
  return [text, ...counted].map((words) => `${Math.round(baseline / 4)} ${words}`);
}

/** The lines that repeat in the margins of many pages. They would otherwise stand in the middle of sentences. */
export function headersAndFootersOf(pages: Page[]): Set<Line> {
  const many = Math.max(2, Math.min(4, pages.length / 2));
  const candidates = pages.flatMap(({ lines, height }, page) =>
    lines
      .map((line) => ({ line, share: Math.min(line.baseline, height - line.baseline) / height }))
      .filter(({ share }) => share < MARGIN)
      .map(({ line, share }) => ({ line, page, keys: keysOf(line, page), least: share < EDGE ? 2 : many })),
  );
  const pagesByKey = new Map<string, Set<number>>();
  for (const { keys, page } of candidates)
    for (const key of keys) pagesByKey.set(key, (pagesByKey.get(key) ?? new Set<number>()).add(page));
  const repeated = candidates.filter(
    ({ line, keys, least }) =>
      PAGE_NUMBER.test(line.text) || keys.some((key) => (pagesByKey.get(key)?.size ?? 0) >= least),
  );
  return new Set(repeated.map(({ line }) => line));
}
