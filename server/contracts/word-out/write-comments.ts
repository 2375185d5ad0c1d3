import { Paragraph, TextRun, type ICommentOptions } from "docx";
import { directionOf } from "../../platform/markdown/direction";
import type { Credit } from "./authorship";
import type { Range } from "./compare";
import { visible } from "./source-cursor";
import type { TrackedBlock, TrackedWord } from "./track-changes";
import type { Writing } from "./write-runs";

export interface Remark extends Credit {
  text: string;
}

/** A comment and its replies. */
export interface Thread {
  remarks: Remark[];
  /** Where its words stand in the Markdown. A thread whose words are gone stands at the start. */
  range?: Range;
}

function paragraphsOf(text: string): Paragraph[] {
  return text.split(/\r\n?|\n/).map((line) => {
    const rightToLeft = directionOf(line) === "rtl" || undefined;
    return new Paragraph({ bidirectional: rightToLeft, children: [new TextRun({ text: visible(line), rightToLeft })] });
  });
}

export function writeComments(
  threads: Thread[],
  blocks: TrackedBlock[],
): Pick<Writing, "opening" | "closing"> & { comments: ICommentOptions[] } {
  const words = blocks
    .flatMap(({ passages }) => passages.flatMap((passage) => passage.words))
    .filter(({ change }) => change?.kind !== "deletion");
  const [opening, closing] = [new Map<TrackedWord, number[]>(), new Map<TrackedWord, number[]>()];
  const comments: ICommentOptions[] = [];
  for (const { remarks, range } of threads) {
    const [start, end] = range ?? [0, 0];
    const first = words.find((word) => word.end > start) ?? words.at(-1);
    if (!first) continue;
    const last = words.findLast((word) => word.start < end && word.end > start) ?? first;
    const threadId = comments.length;
    for (const { author, date, text } of remarks) {
      const id = comments.length;
      const parentId = id === threadId ? undefined : threadId;
      comments.push({ id, parentId, author: visible(author), date: new Date(date), children: paragraphsOf(text) });
      opening.set(first, [...(opening.get(first) ?? []), id]);
      closing.set(last, [...(closing.get(last) ?? []), id]);
    }
  }
  return { comments, opening, closing };
}
