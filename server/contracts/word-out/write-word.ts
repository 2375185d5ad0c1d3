import { Document, Packer } from "docx";
import { traceAuthors, type Step } from "./authorship";
import { propertyOf, type FileMark } from "./file-mark";
import { layOut } from "./lay-out";
import { NORMAL_STYLE, NUMBERING, PAGE, STYLES } from "./styles";
import { trackChanges, type TrackedBlock } from "./track-changes";
import { writeBlocks } from "./write-blocks";
import { writeComments, type Thread } from "./write-comments";
import { newWriting } from "./write-runs";

/** The versions from the older of two compared texts to the newer one. */
export interface History {
  first: string;
  steps: Step[];
  /** True if the file shows the older text, so that its changes undo the steps. */
  isBackwards?: boolean;
}

export interface WordRequest {
  text: string;
  mark?: FileMark;
  history?: History;
  threads?: Thread[];
}

function blocksOf({ text, history }: WordRequest): TrackedBlock[] {
  const last = history?.steps.at(-1);
  if (!history || !last) return layOut(text);
  const { first, steps, isBackwards } = history;
  const { added, removed } = traceAuthors(first, [...steps.slice(0, -1), last]);
  return isBackwards
    ? trackChanges(layOut(last.text), layOut(text), { insertion: removed, deletion: added })
    : trackChanges(layOut(first), layOut(text), { insertion: added, deletion: removed });
}

/** Writes a text as a Word file. It takes too long for the main thread. */
export function writeWord(request: WordRequest): Promise<Uint8Array> {
  const { mark, history, threads = [] } = request;
  const blocks = blocksOf(request);
  const { comments, ...anchors } = writeComments(threads, blocks);
  const document = new Document({
    creator: "Parlour",
    lastModifiedBy: "Parlour",
    customProperties: mark ? [propertyOf(mark)] : [],
    features: { trackRevisions: history ? true : undefined },
    externalStyles: NORMAL_STYLE,
    styles: STYLES,
    numbering: NUMBERING,
    comments: { children: comments },
    sections: [
      { properties: { page: { size: PAGE } }, children: writeBlocks(blocks, newWriting(comments.length, anchors)) },
    ],
  });
  return Packer.toBuffer(document);
}
