import type { UseMutationResult } from "@tanstack/react-query";
import type { DecisionPublication } from "@/server/coordination/input.types";
import type { ProposalView } from "@/server/coordination/object.types";
import type { Envelope } from "@/server/coordination/reply.types";
import { OWNER_LABEL, useRecordWrite } from "../use-record-write";

type Step = "rebase" | "publish" | DecisionPublication;

export function isStale({ status, base_revision: base }: ProposalView, current: number): boolean {
  return status === "pending" && base < current;
}

/** Rebases or publishes exactly the revision that the owner is looking at. A stale one is rebased first. */
export function usePublish(proposal: ProposalView, onDone?: () => void): UseMutationResult<Envelope, Error, Step> {
  const { proposal_id: id } = proposal;
  return useRecordWrite(async ({ api, room, ...retriable }, step: Step) => {
    const request = { ...retriable, owner_label: OWNER_LABEL, revision: proposal.revision };
    // Approvals, positions and supersessions name a revision, so an acceptance never makes a new one.
    const accepts = typeof step === "object" && step.mode === "acceptance";
    const mustRebase = step === "rebase" || (!accepts && isStale(proposal, request.base_revision));
    const rebased = mustRebase ? await api.rebase.mutate({ ...room, id, request }) : null;
    if (rebased && step === "rebase") return rebased;
    const { revision } = rebased?.proposal ?? proposal;
    const decision_publication = typeof step === "string" ? undefined : step;
    const exact = { proposal_id: id, revision, decision_publication, allow_stale: accepts };
    return api.publish.mutate({ ...room, request: { ...request, ...exact } });
  }, onDone);
}
