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

/** Each passage that differs, with what stands in its place. */
function changesBetween(one: string, other: string): string[] {
  if (one === other) return [];
  const [left, right] = [shownWords(one), shownWords(other)];
  return differences(left, right).map(({ before, after }) =>
    JSON.stringify([left.slice(...before), right.slice(...after)]),
  );
}

/** Whether a text shows the returned file's words in order, but for those that the trip to Word changes by itself. */
export function hasReturnedWords(merged: string, { stored, sent, returned }: Readings): boolean {
  const differing = changesBetween(returned, merged);
  if (differing.length === 0) return true;
  const expected = changesBetween(sent, stored);
  return differing.every((change) => {
    const at = expected.indexOf(change);
    return at >= 0 && expected.splice(at, 1);
  });
}

const LINK = /(?<=\]\()[^\s()]+(?=\))/g;

/** Word processors spell a link's address anew, such as `é` for `%C3%A9`. This gives each its spelling as it was sent. */
export function withLinksAsSent(returned: string, sent: string): string {
  const targetOf = (link: string): string => (URL.canParse(link) ? new URL(link).href : link);
  const spellings = new Set(sent.match(LINK));
  const byTarget = new Map([...spellings].map((link) => [targetOf(link), link]));
  return returned.replace(LINK, (link) => (spellings.has(link) ? link : (byTarget.get(targetOf(link)) ?? link)));
}
