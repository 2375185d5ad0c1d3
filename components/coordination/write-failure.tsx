import type { ReactNode } from "react";
import { failureOf, type Failure } from "@/components/api/failure";
import { relabelled } from "@/components/form/refusals";
import { Notice } from "@/components/ui/notice";

/** The server's hints speak of fields and routes. These say the same of the page. */
const HINTS: Record<string, string> = {
  stale_revision: "Something else was published meanwhile. Look over the record, then try again.",
  newer_revision: "It was revised meanwhile. Nothing was changed: read the new revision first.",
  proposal_ended: "Make a new proposal if it is still wanted.",
  already_published: "Look over the record to see how it stands.",
  not_author: "Ask its author or the owner, or make a proposal of your own.",
  approval_mismatch: "Choose one of that approver’s own messages.",
  reopen_reason_required: "Revise it to give a reason for reopening.",
  message_not_found: "Check the line’s number in the transcript.",
  supersession_conflict: "Accept the successor first, or revise the proposal to name another.",
};

export function explainWrite(error: unknown): Failure {
  const failure = failureOf(error);
  return { ...failure, hint: HINTS[failure.reason ?? ""] ?? failure.hint };
}

export function WriteFailure({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  const { message, hint } = explainWrite(error);
  return (
    <Notice tone="danger" title={relabelled(message, new Map())}>
      {hint}
    </Notice>
  );
}
