import type { Reasons } from "./reasons";

export const COORDINATION_REASONS = {
  not_author: [403, "Make a proposal of your own, or ask its author or the owner to revise this one."],
  proposal_not_found: [404, "Use a proposal_id and a revision from /{room}/coordination/proposals."],
  request_not_found: [
    404,
    "Use a request_id from /{room}/coordination/requests. A proposed request is no task until the owner publishes it.",
  ],
  decision_not_found: [404, "Until the owner publishes it, a decision is under /{room}/coordination/proposals."],
  record_not_found: [404, "Use an accepted_record_id from /{room}/coordination/decisions."],
  approval_not_found: [404, "Use an approval_record_id from the accepted record."],
  publication_not_found: [404, "Use a published_revision from /{room}/coordination/publications."],
  correction_not_found: [404, "Until the owner publishes it, a correction is under /{room}/coordination/proposals."],
  report_not_found: [404, "Use a report_id from /{room}/coordination/disputes."],
  stale_revision: [409, "Read what was published since, then send this again based on the current revision."],
  newer_revision: [409, "Read the proposal's newest revision, and name that one."],
  revision_mismatch: [409, "Make a new proposal instead."],
  already_published: [409, "Make a new proposal: progress on it, a correction, or a decision that supersedes it."],
  proposal_ended: [409, "Read its `ending` for the reason, and make a new proposal."],
  reopen_reason_required: [409, "Revise the proposal with a `reopen_reason`, then publish that revision."],
  approval_missing: [409, "Add an approval for each required label."],
  approval_mismatch: [409, "Cite, for each required label, one message with exactly that author."],
  supersession_conflict: [409, "Link one accepted decision to one that was accepted later."],
} as const satisfies Reasons;
