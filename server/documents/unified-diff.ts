import { createTwoFilesPatch, FILE_HEADERS_ONLY, formatPatch } from "diff";
import { quoted } from "../platform/names";
import { attachmentsIn } from "../room/attachments";

const PATIENCE_MS = 100;

interface Numbered {
  version: number;
  text: string;
}

/** A carriage return cannot be seen in a line, so the header says which a version has. */
function lineEndingsOf(text: string): string {
  if (!text.includes("\r\n")) return "LF";
  return /(?<!\r)\n/.test(text) ? "CRLF and LF" : "CRLF";
}

function markedLines(mark: string, text: string): [count: number, lines: string[]] {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  const ending = text === "" || text.endsWith("\n") ? [] : ["\\ No newline at end of file"];
  return [lines.length, [...lines.map((line) => mark + line), ...ending]];
}

/** Two texts can be made to take minutes to compare. Those get a true diff that is not the shortest: all out, all in. */
export function unifiedDiff(from: Numbered, to: Numbered): string {
  const [oldFileName, newFileName] = [`version-${from.version}`, `version-${to.version}`];
  const [oldHeader, newHeader] = [
    `line endings: ${lineEndingsOf(from.text)}`,
    `line endings: ${lineEndingsOf(to.text)}`,
  ];
  const options = { context: 2, timeout: PATIENCE_MS, headerOptions: FILE_HEADERS_ONLY };
  const shortest = createTwoFilesPatch(oldFileName, newFileName, from.text, to.text, oldHeader, newHeader, options);
  if (shortest !== undefined) return shortest;
  const [[oldLines, removed], [newLines, added]] = [markedLines("-", from.text), markedLines("+", to.text)];
  const hunks = [{ oldStart: 1, oldLines, newStart: 1, newLines, lines: removed.concat(added) }];
  return formatPatch({ oldFileName, newFileName, oldHeader, newHeader, hunks }, FILE_HEADERS_ONLY);
}

type WithFiles = { version: number; files: unknown };

/** Follows the text's diff where the files differ, so that nobody who reads only what changed approves one unawares. */
export function filesDiff(from: WithFiles, to: WithFiles): string {
  const listOf = ({ files }: WithFiles): string =>
    (attachmentsIn(files) ?? []).map(({ name, sha256 }) => `${sha256}  ${quoted(name)}\n`).join("");
  if (listOf(from) === listOf(to)) return "";
  const [before, after] = [`files-of-version-${from.version}`, `files-of-version-${to.version}`];
  const options = { headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(before, after, listOf(from), listOf(to), undefined, undefined, options);
}
