import {
  CommentRangeEnd,
  CommentRangeStart,
  CommentReference,
  DeletedTextRun,
  ExternalHyperlink,
  InsertedTextRun,
  Tab,
  TextRun,
  type IRunOptions,
  type ParagraphChild,
} from "docx";
import { hasRightToLeft } from "../../platform/markdown/direction";
import type { Credit } from "./authorship";
import { visible, type Look } from "./source-cursor";
import { CODE_FONT } from "./styles";
import type { TrackedPassage, TrackedWord } from "./track-changes";

/** What all the paragraphs of one file share. */
export interface Writing {
  /** Gives a number that is unique in the file, which each tracked change and each bookmark's name needs. */
  nextId: () => number;
  revision: (credit: Credit) => Credit & { id: number };
  /** The numbers of the comments that begin and that end with a word. */
  opening: Map<TrackedWord, number[]>;
  closing: Map<TrackedWord, number[]>;
}

export function newWriting(firstId: number, anchors: Pick<Writing, "opening" | "closing">): Writing {
  return {
    ...anchors,
    nextId: () => firstId++,
    revision: ({ author, date }) => ({ id: firstId++, author: visible(author), date: date.replace(/\.\d+Z$/, "Z") }),
  };
}

/** Word orders a line by its runs' direction. A space or sign goes with its neighbours, or else with the paragraph. */
function directionsOf({ words, layout }: TrackedPassage): boolean[] {
  if (!hasRightToLeft(words.map(({ text }) => text).join(""))) return [];
  const own = words.map(({ text }) => (/\p{L}/u.test(text) ? hasRightToLeft(text) : undefined));
  let last: boolean | undefined;
  const before = own.map((direction) => (last = direction ?? last));
  last = undefined;
  const after = own.toReversed().map((direction) => (last = direction ?? last));
  return before.map((direction, at) =>
    direction !== undefined && direction === after.at(-1 - at) ? direction : layout.rightToLeft === true,
  );
}

const standsApart = ({ text }: TrackedWord): boolean => text === "\n" || text === "\t";

function continues(word: TrackedWord, next: TrackedWord): boolean {
  const [one, other] = [word.change, next.change];
  const isSameChange = one?.kind === other?.kind && one?.author === other?.author && one?.date === other?.date;
  return (
    word.look === next.look && word.former === next.former && isSameChange && !standsApart(word) && !standsApart(next)
  );
}

function stylingOf({ bold, italic, strike, code, link }: Look, rightToLeft: boolean): IRunOptions {
  const [font, style] = [code && CODE_FONT, link && "Hyperlink"];
  return { bold, italics: italic, strike, font, style, rightToLeft: rightToLeft || undefined };
}

function runOf(text: string, word: TrackedWord, rightToLeft: boolean, writing: Writing): ParagraphChild {
  const { look, change, former } = word;
  const options: IRunOptions = {
    ...(text === "\n" ? { break: 1 } : text === "\t" ? { children: [new Tab()] } : { text }),
    ...stylingOf(look, rightToLeft),
    // Word needs the former properties even if there were none, and the library writes them only if one is set.
    revision: former && { noProof: false, ...stylingOf(former.look, rightToLeft), ...writing.revision(former) },
  };
  const Tracked = change?.kind === "insertion" ? InsertedTextRun : DeletedTextRun;
  return change ? new Tracked({ ...options, ...writing.revision(change) }) : new TextRun(options);
}

export function writeRuns(passage: TrackedPassage, writing: Writing): ParagraphChild[] {
  const { opening, closing } = writing;
  const directions = directionsOf(passage);
  // All the runs of a link stand in one element, because LibreOffice loses parts of links that touch.
  const stretches: { link?: string; children: ParagraphChild[] }[] = [];
  let children: ParagraphChild[] = [];
  let text = "";
  for (const [at, word] of passage.words.entries()) {
    const { link } = word.look;
    if (at === 0 || link !== stretches.at(-1)?.link) stretches.push({ link, children: (children = []) });
    for (const id of opening.get(word) ?? []) children.push(new CommentRangeStart(id));
    text += word.text;
    const next = passage.words[at + 1];
    const goesOn = next && continues(word, next) && directions[at] === directions[at + 1];
    if (goesOn && !closing.has(word) && !opening.has(next)) continue;
    if (text) children.push(runOf(text, word, directions[at] ?? false, writing));
    text = "";
    for (const id of closing.get(word) ?? []) {
      children.push(new CommentRangeEnd(id), new TextRun({ children: [new CommentReference(id)] }));
    }
  }
  return stretches.flatMap(({ link, children }) => (link ? new ExternalHyperlink({ link, children }) : children));
}
