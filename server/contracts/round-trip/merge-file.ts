import type { CommentView } from "../../comments/comment.types";
import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { masked, type Ids } from "../../room/access/watch-mask";
import { fillText } from "../../room/terms/term-text";
import type { Term, Values } from "../../room/terms/terms";
import { readWord } from "../word-in/read-word";
import type { WordDocument } from "../word-in/word.types";
import { writeWord } from "../word-out/write-word";
import { carryEdits } from "./carry-edits";
import { keepPlaceholders, type Offer } from "./keep-placeholders";
import { mergeChanges } from "./merge-changes";
import { newRemarks, type NewRemarks } from "./new-remarks";
import { hasReturnedWords, withLinksAsSent } from "./same-words";

interface Version {
  version: number;
  text: string;
}

export interface MergeRequest {
  file: WordDocument;
  ids: Ids;
  terms: readonly Term[];
  /** The values that the caller offers with the file. */
  values?: Values;
  /** The text that the caller saves instead of the file's, having edited the preview. Comments are placed in it. */
  saved?: string;
  /** Missing for a room's first version. */
  current?: Version & { offer?: Offer };
  /** The version that the file's mark names, if the room has it. */
  origin?: Version;
  comments: CommentView[];
}

export interface MergedFile {
  /** What to write: the text or, in a room with terms, its template. */
  text: string;
  values?: Values;
  /** Whether the current version has these very words. */
  isUnchanged: boolean;
  /** With those that reading the file gave. */
  warnings: string[];
  remarks: NewRemarks;
}

/** The text that the file came from, with the edits that were made in Word. `shown` is that text as the file had it. */
async function withEdits(stored: string, shown: string, inFile: string, warnings: string[]): Promise<string> {
  if (inFile === stored) return stored;
  const { markdown: sent } = await readWord(await writeWord({ text: shown }));
  const returned = withLinksAsSent(inFile, sent);
  if (returned === sent) return stored;
  const merged = carryEdits({ stored, sent, returned });
  if (hasReturnedWords(merged, { stored, sent, returned })) return merged;
  warnings.push(
    "The file's edits could not be fitted into the text, so the whole file was converted. Spacing and formatting may differ in other places too.",
  );
  return returned;
}

function withLaterChanges(origin: Version, current: Version, edited: string, warnings: string[]): string {
  const merged = mergeChanges(origin.text, current.text, edited);
  if ("contested" in merged) {
    const words = quoted(Array.from(merged.contested).slice(0, 200).join(""));
    const message = `The file was made from version ${origin.version}. It changes words that have been changed since, near ${words}. Nothing was saved.`;
    throw new Refusal("conflicting_edits", message, { currentVersion: current.version });
  }
  warnings.push(
    merged.text === current.text
      ? `The file was made from version ${origin.version}, and has no edits that version ${current.version} lacks.`
      : `The file was made from version ${origin.version}. Its edits were merged with what has changed up to version ${current.version}.`,
  );
  return merged.text;
}

/** A redline goes out with tracked changes, which would crowd the lawyer's out of a warning that counts and quotes them. */
function lossesOf({ warnings }: WordDocument, { isOurs, isEdited }: { isOurs: boolean; isEdited: boolean }): string[] {
  if (isEdited && !isOurs) return warnings;
  const others = warnings.filter((warning) => !/^(?:\d+ t|T)racked change/.test(warning));
  const accepted = "The file's tracked changes were accepted. Compare the versions to see what differs.";
  return isEdited && others.length < warnings.length ? [accepted, ...others] : others;
}

/** Works out what a Word file changes in a room. It takes too long for the main thread. */
export async function mergeFile(request: MergeRequest): Promise<MergedFile> {
  const { file, ids, terms, current, origin } = request;
  // A file that a watch link gave out has the watch id wherever the room has its own.
  const isMasked = masked(ids, file) === file;
  const asInFile = <Value>(value: Value): Value => (isMasked ? masked(ids, value) : value);
  const warnings: string[] = [];
  const base = origin ?? current;
  let text = base ? await withEdits(base.text, asInFile(base.text), file.markdown, warnings) : file.markdown;
  const losses = lossesOf(file, { isOurs: origin !== undefined, isEdited: text !== base?.text });
  if (origin && current && origin.text !== current.text) text = withLaterChanges(origin, current, text, warnings);
  const isUnchanged = text === current?.text;
  if (!origin && current && current.version > 1 && !isUnchanged) {
    warnings.push(
      `The file does not say which of this room's versions it was made from, so it replaces all of version ${current.version}. Check that it undoes nobody's changes.`,
    );
  }

  const kept = current?.offer && keepPlaceholders(terms, current.offer, text);
  const [written, values] = [kept?.template ?? text, request.values ?? kept?.values];
  const fill = (template: string): string => (values ? fillText(terms, template, values) : template);
  const found = newRemarks(file.comments, file.markdown, asInFile(request.comments), fill(request.saved ?? written));
  return {
    text: written,
    values,
    isUnchanged: request.values ? fill(written) === current?.text : isUnchanged,
    warnings: [...warnings, ...(kept?.warnings ?? []), ...losses, ...found.warnings],
    remarks: found.remarks,
  };
}
