import { differences } from "../word-out/compare";
import { layOut, wordsIn } from "../word-out/lay-out";

/** The three texts of a return. */
export interface Readings {
  /** The Markdown that the room holds. */
  stored: string;
  /** What the Word reader makes of that text's own export. */
  sent: string;
  /** What it makes of the file that came back. */
  returned: string;
}

/** Striking a word out or linking it elsewhere changes its meaning, so both count as part of it. */
function shownWords(text: string): string[] {
  return wordsIn(layOut(text))
    .filter((word) => word.text.trim())
    .map(({ text, look }) => [text, look.strike, look.link].join("\0"));
}

function wordsThatDiffer(one: string, other: string): string[] {
  if (one === other) return [];
  const [left, right] = [shownWords(one), shownWords(other)];
  return differences(left, right).flatMap(({ before, after }) => [
    ...left.slice(...before).map((word) => `-${word}`),
    ...right.slice(...after).map((word) => `+${word}`),
  ]);
}

/** Whether a text shows the returned file's words in order, but for those that the trip to Word changes by itself. */
export function hasReturnedWords(merged: string, { stored, sent, returned }: Readings): boolean {
  const differing = wordsThatDiffer(returned, merged);
  if (differing.length === 0) return true;
  const expected = wordsThatDiffer(sent, stored);
  return differing.every((word) => {
    const at = expected.indexOf(word);
    return at >= 0 && expected.splice(at, 1);
  });
}
