import { diff3Merge } from "node-diff3";
import { splitWords } from "../word-out/compare";

/** Either the merged text, or words that the two sides have changed in different ways. */
export type Merged = { text: string } | { contested: string };

/** Each line keeps the blank lines after it, which would otherwise all match each other. */
const passagesOf = (text: string): string[] => text.match(/[^\r\n]+[\r\n]*|[\r\n]+/g) ?? [];

/** Merges two texts that grew from `base`: line by line, and word by word where both changed the same lines. */
export function mergeChanges(base: string, one: string, other: string): Merged {
  let text = "";
  for (const { ok, conflict } of diff3Merge(passagesOf(one), passagesOf(base), passagesOf(other))) {
    if (!conflict) {
      text += ok.join("");
      continue;
    }
    const [ours, common, theirs] = [conflict.a.join(""), conflict.o.join(""), conflict.b.join("")];
    const words = splitWords(common);
    for (const region of diff3Merge(splitWords(ours), words, splitWords(theirs))) {
      if (region.conflict) {
        const { oIndex } = region.conflict;
        return { contested: (words.slice(Math.max(0, oIndex - 8), oIndex + 12).join("") || theirs).trim() };
      }
      text += region.ok.join("");
    }
  }
  return { text };
}
