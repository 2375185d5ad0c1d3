import { isRefusal, Refusal } from "../platform/refusal";
import { exceedsCodePoints } from "../platform/validation";
import type { RoomDraft } from "../room/changes/room-draft";
import { termsOf, type Room, type RoomState } from "../room/room-state";
import { fillText, plainTemplate } from "../room/terms/term-text";
import { checkValues, invalidField, listKeys, valueFor, type Term, type Values } from "../room/terms/terms";
import type { Mark, TextEdit, WriteInput } from "./document.inputs";
import { applyEdits } from "./edits";
import { DOCUMENT_LIMITS } from "./limits";
import { markTerms } from "./mark-terms";
import type { Wording } from "./shared-words";
import type { StoredVersion, VersionFacts } from "./versions";

export type NewVersion = Pick<WriteInput, "text" | "edits" | "note" | "parties" | "values" | "marks" | "files">;

/** A version's offer, in the order of the room's terms. It has no value for a figure that was marked as a term later. */
export function valuesOf(room: Pick<Room, "terms">, { values }: Pick<VersionFacts, "values">): Values | null {
  if (values === null) return null;
  const offered = termsOf(room).filter(({ key }) => Object.hasOwn(values as Values, key));
  return Object.fromEntries(offered.map((term) => [term.key, valueFor(term, values as Values)]));
}

/** Values with which a template can be checked before anyone has made an offer. */
export function trialValuesOf(terms: readonly Term[]): Values {
  return Object.fromEntries(terms.map((term) => [term.key, "options" in term ? (term.options[0] ?? "") : term.min]));
}

function edited(current: StoredVersion | null, edits: TextEdit[]): string {
  if (!current) throw new Refusal("no_document", "There is no text to edit yet. Send the first version as `text`.");
  try {
    return applyEdits(current.template ?? current.text, edits);
  } catch (error) {
    if (!current.template || !isRefusal(error)) throw error;
    const hint = "In a room with terms, edits apply to the document's `template`. To change a value, send `values`.";
    throw new Refusal(error.reason, error.message, error.details, hint);
  }
}

function requireValidLength(text: string, field: string): string {
  if (/\S/.test(text) && !exceedsCodePoints(text, DOCUMENT_LIMITS.characters)) return text;
  throw invalidField(field, `must give a text of 1 to ${DOCUMENT_LIMITS.characters} characters that is not blank`);
}

/** Adds the marked figures to the room's terms. */
export function markedWording(
  draft: RoomDraft,
  current: StoredVersion | null,
  marks: Mark[],
  request: NewVersion,
): Wording {
  if (request.text ?? request.edits ?? request.values)
    throw invalidField("marks", "cannot stand beside `text`, `edits` or `values`");
  if (!current) throw new Refusal("no_document", "There is no text to mark yet. Send the first version as `text`.");
  const standing = {
    text: current.text,
    template: current.template ?? undefined,
    values: valuesOf(draft.room, current) ?? undefined,
  };
  const { terms, template, values } = markTerms(termsOf(draft.room), standing, marks);
  const text = requireValidLength(fillText(terms, template, values), "marks");
  draft.update({ terms });
  return { text, template, values };
}

/** Builds a new version's text. The server fills in the values, so that the text always matches them. */
export function wordingOf(room: RoomState, current: StoredVersion | null, request: NewVersion): Wording {
  const { text, edits } = request;
  const terms = termsOf(room);
  const field = edits ? "edits" : "text";
  if (request.values && terms.length === 0)
    throw invalidField("values", "needs a room with `terms`, and this one has none");
  if ((text && edits) || !(text ?? edits ?? request.values ?? (current && (request.files ?? request.parties))))
    throw invalidField("text", "or `edits` is required, and not both");
  const written = edits ? edited(current, edits) : text;
  if (terms.length === 0) return { text: requireValidLength(written ?? current?.text ?? "", field) };

  // Changing a clause, the files or the parties leaves the offer as it is.
  const given = request.values ?? (!text && current && valuesOf(room, current));
  if (!given) throw invalidField("values", `is required, with a value for each of ${listKeys(terms)}`);
  // Placeholders may be far longer than their values, so the template has a limit of its own.
  if (written) requireValidLength(written, field);
  const [values, template] = [checkValues(terms, given), written ?? current?.template ?? plainTemplate(terms)];
  return { text: requireValidLength(fillText(terms, template, values), field), template, values };
}
