import type { ProposalView } from "../object.types";

type Made = Pick<ProposalView, "created_after_sequence" | "worded_after_sequence">;

/** Warns that a cited message may not be about this revision. It is shown before an acceptance, and in the record. */
export function ageWarningOf(sequence: number, revision: Made): string | undefined {
  if (sequence <= revision.worded_after_sequence) {
    return "The cited message is older than this revision: it was written before these words were proposed.";
  }
  if (sequence > revision.created_after_sequence) return undefined;
  return "The cited message is older than this revision, though the same words had been proposed by then.";
}
