import { invalidField } from "../../room/terms/terms";
import type { ReadDocumentInput } from "../document.inputs";
import type { DocumentView } from "../document.types";
import { findClauses, refuseUnknownClause } from "./find-clause";
import { outlineOf } from "./outline";

type Part = Pick<DocumentView, "text" | "template" | "outline" | "clause">;

const OTHER_MATCHES = 20;

/** Cuts a version down to its outline or to one clause, if the request asks for either. */
export function partOf<View extends Pick<Part, "text" | "template">>(
  view: View,
  { outline: wantsOutline, clause: wanted }: Pick<ReadDocumentInput, "outline" | "clause">,
): Omit<View, "text" | "template"> & Part {
  if (!wantsOutline && !wanted) return view;
  const { text, template, ...facts } = view;
  if (text === undefined) throw invalidField(wanted ? "clause" : "outline", "cannot be combined with a diff");
  const outline = outlineOf(text);
  if (!wanted) return { ...facts, outline };

  const [clause, ...others] = findClauses(outline, wanted);
  if (!clause) refuseUnknownClause(outline, wanted, "clause");
  const inTemplate = template === undefined ? undefined : outlineOf(template)[outline.indexOf(clause)];
  return {
    ...facts,
    clause: { ...clause, alsoMatching: others.slice(0, OTHER_MATCHES).map(({ name }) => name) },
    outline: wantsOutline ? outline.filter(({ start }) => clause.start <= start && start < clause.end) : undefined,
    text: text.slice(clause.start, clause.end),
    template: inTemplate && template?.slice(inTemplate.start, inTemplate.end),
  };
}
