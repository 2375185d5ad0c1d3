import { wordsOf, type Block, type Paragraph } from "./blocks.types";
import { writeParagraph } from "./write-paragraph";
import { withoutLayout, writeTable } from "./write-table";
import { joinWritten, type Written } from "./written";

const isCode = (block: Block | undefined): block is Paragraph => block?.kind === "paragraph" && block.role === "code";

function writeCode(paragraphs: Paragraph[]): Written {
  const lines = paragraphs.map(({ spans }) =>
    joinWritten(
      spans.map(({ text, id }) => ({ text, places: id === undefined ? [] : [{ id, start: 0, end: text.length }] })),
    ),
  );
  const runs = paragraphs.flatMap(({ spans }) => wordsOf(spans).match(/`+/g) ?? []);
  const fence = "`".repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return joinWritten(lines.some(({ text }) => text.trim()) ? [fence, ...lines, fence] : [], "\n");
}

/** Writes Markdown that a document's page shows as the blocks read. Each paragraph is a line, with a blank one after it. */
export function writeMarkdown(all: Block[]): Written {
  const blocks = all.flatMap(withoutLayout);
  const written: Written[] = [];
  let code: Paragraph[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.kind === "rule") written.push(joinWritten(["---"]));
    else if (block.kind === "table") written.push(writeTable(block));
    else if (block.role !== "code") written.push(writeParagraph(block));
    else {
      code.push(block);
      if (isCode(blocks[index + 1])) continue;
      written.push(writeCode(code));
      code = [];
    }
  }
  const filled = written.filter(({ text }) => text);
  return joinWritten(filled.length > 0 ? [joinWritten(filled, "\n\n"), "\n"] : []);
}
