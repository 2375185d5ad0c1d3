import { createTwoFilesPatch, FILE_HEADERS_ONLY, formatPatch } from "diff";
import { quoted } from "../platform/names";
import type { VersionSummary } from "./document.types";

const DIFF_TIMEOUT_MS = 100;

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

type DiffInput = [name: string, text: string, header?: string];

/** Crafted texts can take minutes to compare. After a timeout, the diff simply replaces every line. */
function patchOf([oldFileName, before, oldHeader]: DiffInput, [newFileName, after, newHeader]: DiffInput): string {
  const options = { context: 2, timeout: DIFF_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY };
  const shortest = createTwoFilesPatch(oldFileName, newFileName, before, after, oldHeader, newHeader, options);
  if (shortest !== undefined) return shortest;
  const [[oldLines, removed], [newLines, added]] = [markedLines("-", before), markedLines("+", after)];
  const hunks = [{ oldStart: 1, oldLines, newStart: 1, newLines, lines: removed.concat(added) }];
  return formatPatch({ oldFileName, newFileName, oldHeader, newHeader, hunks }, FILE_HEADERS_ONLY);
}

const diffInputOf = ({ version, text }: Numbered): DiffInput => [
  `version-${version}`,
  text,
  `line endings: ${lineEndingsOf(text)}`,
];

export type Compared = Numbered & Pick<VersionSummary, "files" | "parties">;

/** The lists that a version has besides its text, written as lines so that they can be compared. */
const LISTS: Record<string, (version: Compared) => string[]> = {
  files: ({ files = [] }) => files.map(({ name, sha256 }) => `${sha256}  ${quoted(name)}\n`),
  parties: ({ parties }) => parties.map(({ id, name }) => `${id}  ${quoted(name)}\n`),
};

/**
 * Returns the diff of the text, followed by diffs of the files and the parties if those changed, so that a reader of
 * the diff misses no change. `earlier` is null for the empty text before the first version.
 */
export function diffBetween(earlier: Compared | null, to: Compared): string {
  const from = earlier ?? { version: 0, text: "", parties: to.parties };
  const lists = Object.entries(LISTS).map(([name, linesOf]) => {
    const [before, after] = [linesOf(from).join(""), linesOf(to).join("")];
    if (before === after) return "";
    return patchOf([`${name}-of-version-${from.version}`, before], [`${name}-of-version-${to.version}`, after]);
  });
  return patchOf(diffInputOf(from), diffInputOf(to)) + lists.join("");
}
