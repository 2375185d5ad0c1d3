import { diffArrays } from "diff";

const ENDING = /\r\n|\r|\n/g;

/** Turns every line ending into a line feed, as a textarea does. */
export const withLineFeeds = (text: string): string => text.replace(ENDING, "\n");

/** Gives the lines that were not touched their own endings back, and new ones the usual ending. */
export function withEndingsOf(original: string, typed: string): string {
  if (!original.includes("\r")) return typed;
  const endings = original.match(ENDING) ?? [];
  const usual = endings.filter((ending) => ending === "\r\n").length * 2 > endings.length ? "\r\n" : "\n";
  const lines: [text: string, ending: string][] = [];
  let at = 0;
  for (const { value, added, removed } of diffArrays(original.split(ENDING), typed.split(ENDING))) {
    for (const text of value) {
      const own = added ? undefined : endings[at++];
      if (!removed) lines.push([text, own ?? usual]);
    }
  }
  return lines.map(([text, ending], index) => (index < lines.length - 1 ? text + ending : text)).join("");
}
