import type { Credit, CreditAt } from "./authorship";
import { differences, pairUp, type Difference } from "./compare";
import type { Block, Layout, Passage } from "./lay-out";
import type { Look, Word } from "./source-cursor";

export interface Change extends Credit {
  kind: "insertion" | "deletion";
}

export interface TrackedWord extends Word {
  change?: Change;
  /** How the word was set before, if only that has changed. */
  former?: Credit & { look: Look };
}

export interface TrackedPassage {
  layout: Layout;
  /** How the paragraph stood before, if that has changed. */
  former?: Credit & { layout: Layout };
  words: TrackedWord[];
}

export interface TrackedBlock {
  kind: Block["kind"];
  passages: TrackedPassage[];
  /** Set if the whole paragraph or row was added or removed. */
  change?: Change;
}

type Authors = Record<Change["kind"], CreditAt>;

const changeAt = (authors: Authors, kind: Change["kind"], offset = 0): Change => ({ kind, ...authors[kind](offset) });

function marked(words: Word[], kind: Change["kind"], authors: Authors): TrackedWord[] {
  let change: Change | undefined;
  return words.map((word) => {
    // A space goes with the word before it, so that one author's phrase is one change.
    if (!change || word.text.trim()) change = changeAt(authors, kind, word.start);
    return { ...word, change };
  });
}

function whole({ kind, passages }: Block, as: Change["kind"], authors: Authors): TrackedBlock {
  const tracked = passages.map(({ layout, words }) => ({ layout, words: marked(words, as, authors) }));
  // Later authors may have changed some of its words, so the block belongs to the earliest.
  const [change] = tracked
    .flatMap(({ words }) => words.flatMap(({ text, change }) => (change && text.trim() ? [change] : [])))
    .sort((one, other) => (as === "insertion" ? 1 : -1) * one.date.localeCompare(other.date));
  return { kind, passages: tracked, change: change ?? changeAt(authors, as, passages[0]?.words[0]?.start) };
}

/** Word cannot track a change of a link's address, so the link's words are replaced. */
const keyOf = ({ text, look }: Word): string => (look.link ? `${text}\0${look.link}` : text);

const STYLINGS = ["bold", "italic", "strike", "code"] as const;

/** Marks the words that were kept, but are set differently. A phrase has one author, found by the mark that opens it. */
function restyled(old: Word[], now: Word[], authors: Authors): TrackedWord[] {
  let former: TrackedWord["former"];
  return now.map((word, at) => {
    const { look } = old[at] ?? word;
    if (STYLINGS.every((styling) => look[styling] === word.look[styling])) former = undefined;
    else if (former?.look !== look) former = { ...authors.insertion(word.start - 1), look };
    return former ? { ...word, former } : word;
  });
}

/** A reworded phrase reads better as one change than as one for each word. */
function joinedOverSpaces(found: Difference[], words: Word[]): Difference[] {
  const joined: Difference[] = [];
  for (const { before, after } of found) {
    const last = joined.at(-1);
    if (last && last.after[1] + 1 === after[0] && words[last.after[1]]?.text === " ") {
      [last.before[1], last.after[1]] = [before[1], after[1]];
    } else joined.push({ before, after });
  }
  return joined;
}

function trackPassage(old: Passage, now: Passage, authors: Authors): TrackedPassage {
  const words: TrackedWord[][] = [];
  let [from, at] = [0, 0];
  const keptUpTo = (end: number): TrackedWord[] =>
    restyled(old.words.slice(from, from + end - at), now.words.slice(at, end), authors);
  const found = differences(old.words.map(keyOf), now.words.map(keyOf));
  for (const { before, after } of joinedOverSpaces(found, now.words)) {
    words.push(
      keptUpTo(after[0]),
      marked(old.words.slice(...before), "deletion", authors),
      marked(now.words.slice(...after), "insertion", authors),
    );
    [from, at] = [before[1], after[1]];
  }
  const isMoved = JSON.stringify(old.layout) !== JSON.stringify(now.layout);
  return {
    layout: now.layout,
    former: isMoved ? { ...authors.insertion(now.words[0]?.start ?? 0), layout: old.layout } : undefined,
    words: [...words.flat(), ...keptUpTo(now.words.length)],
  };
}

/** Gives nothing if the block has to be replaced whole. */
function trackBlock(old: Block, now: Block, authors: Authors, above?: TrackedBlock): TrackedBlock | undefined {
  if (old.kind !== now.kind || old.passages.length !== now.passages.length) return undefined;
  const passages = now.passages.map((each, at) => trackPassage(old.passages[at] ?? each, each, authors));
  // Where a change of layout touches another change, LibreOffice loses one of them, and may bring deleted words back.
  const isFragile = passages.some(
    ({ former, words: [first] }) => former && (first?.change ?? first?.former ?? above?.change),
  );
  return isFragile ? undefined : { kind: now.kind, passages };
}

const textOf = ({ passages }: Block): string =>
  passages.map(({ words }) => words.map(({ text }) => text).join("")).join("\t");

/** Both texts in one: without its deletions it is the later text, and without its insertions the earlier one. */
export function trackChanges(earlier: Block[], later: Block[], authors: Authors): TrackedBlock[] {
  const tracked: TrackedBlock[] = [];
  // Additions wait for the removals beside them, so that a table that was replaced whole is not shuffled into the new one.
  let waiting: TrackedBlock[] = [];
  for (const { before, after } of pairUp(earlier, later, textOf)) {
    const reworded = before && after && trackBlock(before, after, authors, tracked.at(-1));
    if (reworded) {
      tracked.push(...waiting, reworded);
      waiting = [];
      continue;
    }
    if (before) tracked.push(whole(before, "deletion", authors));
    if (after) waiting.push(whole(after, "insertion", authors));
  }
  return [...tracked, ...waiting];
}
