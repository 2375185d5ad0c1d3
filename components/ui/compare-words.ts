import { diffArrays } from "diff";

/** A piece of a comparison: text that both sides share, or text that was removed with what replaced it. */
export type Stretch = { same: string } | { removed: string; added: string };

/** Crafted texts can take minutes to compare. Past these limits, a passage is shown as replaced whole. */
const TIMEOUT_MS = 400;
const MOST_EDITS = 1000;
const MOST_STRETCHES = 4000;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}、。「」`;
/** Words end at spaces, so that a figure changes as a whole. In scripts without spaces, each letter is a word. */
const WORD = new RegExp(String.raw`\r\n|\n|[^\S\r\n]+|\r|[${UNSPACED}]\p{M}*|[^\s${UNSPACED}]+`, "gu");
const LINE = /[^\n]*\n|[^\n]+/g;

function compareBy(unit: RegExp, removed: string, added: string, deadline: number): Stretch[] {
  const timeout = deadline - Date.now();
  const parts =
    timeout > 0 && removed !== "" && added !== ""
      ? diffArrays(removed.match(unit) ?? [], added.match(unit) ?? [], { timeout, maxEditLength: MOST_EDITS })
      : undefined;
  if (!parts) return [{ removed, added }];

  const stretches: Stretch[] = [];
  for (const [index, part] of parts.entries()) {
    const text = part.value.join("");
    const last = stretches.at(-1);
    const change = last && "added" in last ? last : undefined;
    // A reworded phrase reads better as one change than as one for each word.
    const joinsChanges = change !== undefined && text === " " && index < parts.length - 1;
    if (!part.added && !part.removed && !joinsChanges) {
      stretches.push({ same: text });
      continue;
    }
    const into = change ?? { removed: "", added: "" };
    if (!part.added) into.removed += text;
    if (!part.removed) into.added += text;
    if (!change) stretches.push(into);
  }
  return stretches;
}

/** Compares lines first, and then the words of the lines that differ, which keeps a long text quick. */
export function compareWords(before: string, after: string): Stretch[] {
  if (before === after) return [{ same: after }];
  const deadline = Date.now() + TIMEOUT_MS;
  const stretches: Stretch[] = [];
  for (const passage of compareBy(LINE, before, after, deadline - TIMEOUT_MS / 2)) {
    const isRefined = "added" in passage && stretches.length < MOST_STRETCHES;
    for (const stretch of isRefined ? compareBy(WORD, passage.removed, passage.added, deadline) : [passage]) {
      const last = stretches.at(-1);
      if (last && "same" in last && "same" in stretch) last.same += stretch.same;
      else stretches.push(stretch);
    }
  }
  return stretches;
}
