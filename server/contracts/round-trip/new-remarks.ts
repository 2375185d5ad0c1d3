import type { CommentView } from "../../comments/comment.types";
import { COMMENT_LIMITS } from "../../comments/limits";
import { quoted } from "../../platform/names";
import type { WordComment, WordRemark } from "../word-in/word.types";
import { wordingOfComment } from "../word-out/comment-threads";
import { changedWords, hasLetterOrDigit, splitWords, type Difference } from "../word-out/compare";
import { visible } from "../word-out/source-cursor";

/** What a Word file says that the room has not heard yet. */
export interface NewRemarks {
  comments: { quote: string; start: number; text: string; replies: string[] }[];
  /** Replies to comments that the room has. */
  replies: { id: string; text: string }[];
}

const NAME_CHARACTERS = 80;

const cutTo = (text: string, characters: number): string => Array.from(text).slice(0, characters).join("");

/** Anyone can type any name into Word, so the name is only quoted, in a comment of the party who brought the file. */
function attributed({ author, text }: WordRemark): string {
  const name = cutTo(visible(author).replace(/\s+/g, " ").trim(), NAME_CHARACTERS);
  const whole = `From Word, ${name ? `under the name ${quoted(name)}` : "with no name"}: ${visible(text).trim()}`;
  const rest = " … The Word file has the rest.";
  const isLong = cutTo(whole, COMMENT_LIMITS.textCharacters) !== whole;
  return isLong ? cutTo(whole, COMMENT_LIMITS.textCharacters - rest.length) + rest : whole;
}

/** Word processors change a comment's spaces and line breaks. */
const isSame = (one: string, other: string): boolean =>
  visible(one).replace(/\s+/g, "") === visible(other).replace(/\s+/g, "");

const gistOf = (quote: string): string => splitWords(quote).filter(hasLetterOrDigit).join(" ");

/** Whether a remark is one that the room sent out, or one that an earlier file brought in. */
const repeats = (remark: WordRemark, ...texts: string[]): boolean =>
  texts.some((text) => isSame(text, remark.text) || isSame(text, attributed(remark)));

/** Removes and returns the first item that fits. */
function take<Item>(items: Item[], fits: (item: Item) => boolean): Item | undefined {
  const at = items.findIndex(fits);
  return at < 0 ? undefined : items.splice(at, 1)[0];
}

/**
 * Finds the room's comment behind each of the file's. Word keeps no id of ours, so they are told by their words, with
 * the same place or else the same name. Word can be set to remove all names, and a lawyer can edit the place.
 */
function recognize(found: WordComment[], known: CommentView[]): Map<WordComment, CommentView> {
  const [recognized, left] = [new Map<WordComment, CommentView>(), [...known]];
  const tests: ((theirs: WordComment, ours: CommentView) => boolean)[] = [
    (theirs, ours) => repeats(theirs, wordingOfComment(ours, true)) && gistOf(theirs.quote) === gistOf(ours.quote),
    (theirs, ours) => isSame(theirs.text, wordingOfComment(ours, false)),
    (theirs, ours) => isSame(theirs.author, ours.author) && isSame(theirs.text, wordingOfComment(ours, true)),
    (theirs, ours) => ours.status === "open" && isSame(attributed(theirs), ours.text),
  ];
  for (const fits of tests) {
    for (const theirs of found) {
      const ours = !recognized.has(theirs) && take(left, (each) => fits(theirs, each));
      if (ours) recognized.set(theirs, ours);
    }
  }
  return recognized;
}

/** Where an offset of the file's Markdown lies in the room's text. One inside changed words goes to their `side`. */
function offsetIn(edits: Difference[], offset: number, side: 0 | 1): number {
  const edit = edits.findLast(({ before }) => (side === 0 ? before[0] <= offset : before[0] < offset));
  if (!edit) return offset;
  return offset < edit.before[1] ? edit.after[side] : edit.after[1] + offset - edit.before[1];
}

function placeIn(text: string, edits: Difference[], { start, quote }: WordComment): { start: number; quote: string } {
  const from = offsetIn(edits, start, 0);
  const words = cutTo(text.slice(from, offsetIn(edits, start + quote.length, 1)), COMMENT_LIMITS.quoteCharacters);
  if (words.trim()) return { start: from, quote: words };
  // The words have gone since, so the comment stands on the next word, or on the text's first.
  const next = /\S{1,100}/gu;
  next.lastIndex = from;
  const word = next.exec(text) ?? next.exec(text);
  return { start: word?.index ?? 0, quote: word?.[0] ?? "" };
}

/** Sorts out the comments of a file whose Markdown is `markdown`, and places the new ones in `text`. */
export function newRemarks(
  found: WordComment[],
  markdown: string,
  known: CommentView[],
  text: string,
): { remarks: NewRemarks; warnings: string[] } {
  const recognized = recognize(found, known);
  const unheard = new Map(known.map((ours) => [ours, [...ours.replies]]));
  const isNew = (reply: WordRemark, ours: CommentView): boolean =>
    reply.text.trim() !== "" && !take(unheard.get(ours) ?? [], (each) => repeats(reply, each.text));
  const replies = [...recognized].flatMap(([theirs, ours]) =>
    theirs.replies.filter((reply) => isNew(reply, ours)).map((reply) => ({ id: ours.id, text: attributed(reply) })),
  );

  // Some programs save each reply as a comment of its own.
  const fresh = found.filter((theirs) => {
    if (recognized.has(theirs)) return false;
    const parent = [...recognized].find(([other, ours]) => other.start === theirs.start && !isNew(theirs, ours));
    return theirs.replies.length > 0 || (!parent && theirs.text.trim() !== "");
  });
  const open = fresh.filter(({ isDone }) => !isDone);
  const edits = open.length > 0 ? changedWords(markdown, text) : [];
  const most = COMMENT_LIMITS.perCall;
  const remarks: NewRemarks = { comments: [], replies: replies.slice(0, most) };
  let repliesLeft = most - remarks.replies.length;
  for (const theirs of open.slice(0, most)) {
    const own = theirs.replies.filter((reply) => reply.text.trim()).map(attributed);
    remarks.comments.push({
      ...placeIn(text, edits, theirs),
      text: attributed(theirs),
      replies: own.slice(0, Math.max(0, repliesLeft)),
    });
    repliesLeft -= own.length;
  }
  const isCut = open.length > most || replies.length > most || repliesLeft < 0;
  const warnings = [
    open.length < fresh.length && "Comments that are marked as resolved in Word were left out.",
    isCut && `A file brings in at most ${most} comments and ${most} replies at once. Send it again for the rest.`,
  ];
  return { remarks, warnings: warnings.filter((warning) => warning !== false) };
}
