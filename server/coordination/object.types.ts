import { z } from "zod";
import {
  correctionBody,
  decisionBody,
  evidence,
  panelBody,
  positionBody,
  progressFields,
  requestBody,
  requestStatus,
  supersessionBody,
  withContent,
} from "./body.types";
import { disputeKind, proposalStatus, reviewBody } from "./input.types";
import {
  authenticated,
  authority,
  corrected,
  ofProposal,
  publishedAs,
  reported,
  sourced,
  spoken,
  timestamp,
} from "./field.types";

export { corrected, sourceView, type SourceView } from "./field.types";

export const proposalView = withContent({
  proposal_id: z.uuid(),
  revision: z.int(),
  status: proposalStatus,
  ...spoken,
  rebased_by: z.string().optional().describe("The owner, who carried the words forward unchanged."),
  ending: z
    .strictObject({ ...spoken, reason: z.string().optional(), created_at: timestamp })
    .optional()
    .describe("Who rejected or withdrew it, and why."),
  base_revision: z.int(),
  request_id: z.uuid().nullable(),
  cursor: z.int(),
  created_after_sequence: z.int().describe("The latest message when this revision was made."),
  worded_after_sequence: z.int().describe("The latest message when the body last changed."),
  created_at: timestamp,
  detail_url: z.url(),
  ...sourced,
});
export type ProposalView = z.infer<typeof proposalView>;

const reportedEvidence = z.array(evidence.extend({ reported_by: z.string() }));

export const requestView = z.strictObject({
  request_id: z.uuid(),
  body: requestBody,
  status: requestStatus,
  blockers: z.array(z.string()),
  evidence: reportedEvidence,
  unverified_explanation: z.string().optional(),
  progress: progressFields
    .extend({
      evidence: reportedEvidence,
      reported_by: z.string(),
      authority_class: authority,
      authenticated,
      ...ofProposal,
      base_revision: z.int(),
      published_at: timestamp,
      ...sourced,
    })
    .optional(),
  published_revision: z.int(),
  created_at: timestamp,
  updated_at: timestamp,
  detail_url: z.url(),
  ...sourced,
  ...corrected,
});
export type RequestView = z.infer<typeof requestView>;

export const panelView = panelBody.extend({
  body: panelBody,
  owner_label: z.string(),
  authority_class: authority,
  ...ofProposal,
  published_revision: z.int(),
  published_at: timestamp,
  cursor: z.int(),
  event_id: z.uuid(),
  ...sourced,
  ...corrected,
});
export type PanelView = z.infer<typeof panelView>;

export const positionView = positionBody.extend({
  position_id: z.uuid(),
  ...reported,
  published_revision: z.int(),
  published_at: timestamp,
  ...sourced,
  ...corrected,
});
export type PositionView = z.infer<typeof positionView>;

export const acceptedRecordView = z.strictObject({
  accepted_record_id: z.uuid(),
  decision_id: z.uuid(),
  decision_revision: z.int(),
  proposal_snapshot: decisionBody,
  required_approver_labels: z.array(z.string()),
  owner_label: z.string(),
  owner_attestation: z.literal(true),
  ...publishedAs,
  published_at: timestamp,
  detail_url: z.url(),
});
export type AcceptedRecordView = z.infer<typeof acceptedRecordView>;

export const approvalView = z.strictObject({
  approval_record_id: z.uuid(),
  accepted_record_id: z.uuid(),
  decision_id: z.uuid(),
  decision_revision: z.int(),
  participant_label: z.string(),
  authenticated,
  source_message_id: z.uuid(),
  source_author: z.string(),
  source_display_name: z.string(),
  source_sequence: z.int(),
  source_created_at: timestamp,
  attested_by: z.string().describe("The owner, on whose word alone the message counts as an approval."),
  note: z.string(),
  source_text: z.string().describe("The cited message, whole."),
  older_than_revision: z.boolean().describe("Whether it was written before the accepted revision was made."),
  warning: z.string().optional(),
  citation_url: z.url(),
});
export type ApprovalView = z.infer<typeof approvalView>;

const attestationView = approvalView.pick({ attested_by: true, note: true }).extend({
  citations: z.array(
    approvalView
      .pick({
        participant_label: true,
        authenticated: true,
        source_sequence: true,
        older_than_revision: true,
        warning: true,
        citation_url: true,
      })
      .extend({ source_excerpt: z.string() }),
  ),
});
export type AttestationView = z.infer<typeof attestationView>;

export const correctionView = correctionBody.extend({
  correction_id: z.uuid(),
  target_url: z.url(),
  target_sequence: z.int().optional().describe("Where a corrected message stands in the transcript."),
  ...reported,
  ...ofProposal,
  ...publishedAs,
  published_at: timestamp,
  detail_url: z.url(),
  ...sourced,
});
export type CorrectionView = z.infer<typeof correctionView>;

export const supersessionView = supersessionBody.extend({
  supersession_id: z.uuid(),
  predecessor_decision_id: z.uuid(),
  predecessor_publication_revision: z.int(),
  predecessor_title: z.string(),
  predecessor_url: z.url(),
  successor_title: z.string(),
  successor_url: z.url(),
  ...reported,
  ...publishedAs,
  created_at: timestamp,
  detail_url: z.url(),
  ...sourced,
});
export type SupersessionView = z.infer<typeof supersessionView>;

export const reviewView = reviewBody.extend({
  review_id: z.uuid(),
  owner_label: z.string(),
  base_revision: z.int(),
  cursor: z.int(),
  publication_revision: z.int(),
  created_at: timestamp,
  ...sourced,
});
export type ReviewView = z.infer<typeof reviewView>;

export const disputeView = z.strictObject({
  report_id: z.uuid(),
  kind: disputeKind,
  ...spoken,
  statement: z.string(),
  accepted_record_id: z.uuid(),
  approval_record_id: z.uuid().optional(),
  approval_participant_label: z.string().optional().describe("Whose approval it is, who need not be the reporter."),
  decision_id: z.uuid(),
  decision_revision: z.int(),
  decision_title: z.string(),
  cursor: z.int(),
  created_at: timestamp,
  detail_url: z.url(),
  latest_review: reviewView.optional(),
  reviews: z.array(reviewView),
  reviews_through: z.int(),
  reviews_next_after: z.int(),
  reviews_has_more: z.boolean(),
  ...sourced,
});
export type DisputeView = z.infer<typeof disputeView>;

export const annotationsView = z.strictObject({
  contested: z.boolean().describe("Whether any report lacks a review."),
  superseded: z.boolean(),
  report_count: z.int(),
  unresolved_report_count: z.int(),
  acknowledged_report_count: z.int(),
  withdrawn_approvals: z.array(z.string()).describe("Whose withdrawal of approval the owner has acknowledged."),
  reports_preview: z.array(
    disputeView
      .pick({ report_id: true, kind: true, actor_label: true, statement: true, cursor: true, detail_url: true })
      .extend({ reviewed: z.boolean() }),
  ),
  reports_url: z.url(),
  predecessor_count: z.int(),
  predecessor_links: z.array(supersessionView),
  predecessors_url: z.url(),
  successor_count: z.int(),
  successor_links: z.array(supersessionView),
  successors_url: z.url(),
});
export type AnnotationsView = z.infer<typeof annotationsView>;

export const decisionView = decisionBody.extend({
  decision_id: z.uuid(),
  state: z.enum(["recommended", "accepted", "dropped"]),
  latest_proposal_revision: z.int().describe("The revision that was published."),
  published_revision: z.int(),
  published_at: timestamp,
  detail_url: z.url(),
  positions: z.array(positionView).optional(),
  accepted_record_id: z.uuid().optional(),
  attestation: attestationView.optional().describe("What an acceptance rests on."),
  contested: z.boolean().optional(),
  current_annotations: annotationsView.optional(),
  ...sourced,
  ...corrected,
});
export type DecisionView = z.infer<typeof decisionView>;

const publication = {
  published_revision: z.int(),
  operation: z.string(),
  cursor: z.int(),
  event_id: z.uuid(),
  actor_label: z.string(),
  authenticated,
  owner_label: z.string(),
  authority_class: authority,
  published_at: timestamp,
  detail_url: z.url(),
  ...sourced,
  ...corrected,
};

export const publicationView = z.union([
  withContent({ ...publication, ...ofProposal, request_id: z.uuid().nullable() }),
  z.strictObject({ ...publication, kind: z.literal("dispute.review"), body: reviewBody }),
]);
export type PublicationView = z.infer<typeof publicationView>;

export const eventView = z.strictObject({
  cursor: z.int(),
  event_id: z.uuid(),
  operation: z.string(),
  published_revision: z.int().describe("The room's revision once this event had happened."),
  created_at: timestamp,
  kind: z.string().optional(),
  body: z.record(z.string(), z.unknown()).optional(),
  actor_label: z.string().optional(),
  authenticated: authenticated.optional(),
  owner_label: z.string().optional(),
  authority_class: authority,
  proposal_id: z.uuid().optional(),
  proposal_revision: z.int().optional(),
  report_id: z.uuid().optional(),
  detail_url: z.url().optional(),
});
export type EventView = z.infer<typeof eventView>;
