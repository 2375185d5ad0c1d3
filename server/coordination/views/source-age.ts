import type { ProposalView } from "../object.types";

type Made = Pick<ProposalView, "created_after_sequence" | "worded_after_sequence">;

/** Why a message may not be about a revision. The owner's page says it before an acceptance, and the record after. */
export function ageWarningOf(sequence: number, revision: Made): string | undefined {
  if (sequence <= revision.worded_after_sequence) {
    return "The cited message is older than this revision: it was written before these words were proposed.";
  }
  if (sequence > revision.created_after_sequence) return undefined;
  return "The cited message is older than this revision, though the same words had been proposed by then.";
}
