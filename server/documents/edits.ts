import { Refusal } from "../platform/refusal";
import type { TextEdit } from "./document.inputs";

const withLf = (text: string): string => text.replaceAll("\r\n", "\n");

function placeOf(text: string, old: string, field: string): number {
  const at = text.indexOf(old);
  if (at !== -1 && !text.includes(old, at + 1)) return at;
  const missing = withLf(text).includes(withLf(old))
    ? "differs from the text in its line endings (CRLF and LF)"
    : "is not in the text";
  const cause = at === -1 ? missing : "stands more than once in the text";
  throw new Refusal("edit_not_applicable", `\`${field}\` ${cause}.`, { field });
}

/** Each edit works on what the one before it left. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  return edits.reduce((edited, edit, index) => {
    const at = placeOf(edited, edit.old, `edits.${index}.old`);
    return edited.slice(0, at) + edit.new + edited.slice(at + edit.old.length);
  }, text);
}
