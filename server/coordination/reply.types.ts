import { z } from "zod";
import { correctionTarget, KINDS, requestStatus } from "./body.types";
import { corrected, sourceView } from "./field.types";
import { proposalStatus } from "./input.types";
import {
  acceptedRecordView,
  annotationsView,
  approvalView,
  correctionView,
  decisionView,
  disputeView,
  eventView,
  panelView,
  positionView,
  proposalView,
  publicationView,
  requestView,
  reviewView,
  supersessionView,
} from "./object.types";

export const envelope = z.strictObject({
  protocol_version: z.literal(1),
  conversation_url: z.url(),
  latest_message: z.int(),
  expires_at: z.iso.datetime(),
  coordination_cursor: z.int(),
  published_revision: z.int().describe("Send it as `base_revision`."),
});
export type Envelope = z.infer<typeof envelope>;

const writeReply = envelope.extend({ replayed: z.boolean() });
const list = envelope.extend({ through: z.int(), next_after: z.int(), has_more: z.boolean() });

export type Prefixed<Prefix extends string, Count = number, Flag = boolean> = Record<
  `${Prefix}_${"through" | "next_after"}`,
  Count
> &
  Record<`${Prefix}_has_more`, Flag>;

function nested<Prefix extends string>(prefix: Prefix): Prefixed<Prefix, z.ZodInt, z.ZodBoolean> {
  const shape = { [`${prefix}_through`]: z.int(), [`${prefix}_next_after`]: z.int() };
  return { ...shape, [`${prefix}_has_more`]: z.boolean() } as Prefixed<Prefix, z.ZodInt, z.ZodBoolean>;
}

const revisions = { revisions: z.array(proposalView), ...nested("revisions") };
const reportCounts = { report_count: z.int(), unresolved_report_count: z.int() };
const currentPanel = { panel: panelView.nullable(), panel_published_revision: z.int().nullable() };
const record = {
  accepted_record: acceptedRecordView,
  approvals: z.array(approvalView),
  current_annotations: annotationsView,
};

export const proposalReply = envelope.extend({ proposal: proposalView, ...revisions });
export type ProposalReply = z.infer<typeof proposalReply>;
export const proposalWritten = proposalReply.extend(writeReply.shape);
export type ProposalWritten = z.infer<typeof proposalWritten>;

const publishedObject = z
  .strictObject({
    request: requestView,
    ...currentPanel,
    decision: decisionView,
    ...record,
    position: positionView,
    correction: correctionView,
    supersession: supersessionView,
  })
  .partial();
export type PublishedObject = z.infer<typeof publishedObject>;

export const publishWritten = writeReply.extend({ proposal: proposalView, ...publishedObject.shape });
export type PublishWritten = z.infer<typeof publishWritten>;

export const taskWritten = writeReply.extend({
  request: requestView,
  proposal_id: z.uuid(),
  published: z.boolean().describe("False if the report waits for the owner, and so has not changed the request."),
});
export type TaskWritten = z.infer<typeof taskWritten>;

export const batchWritten = writeReply.extend({ publications: z.array(publicationView) });
export type BatchWritten = z.infer<typeof batchWritten>;

const report = writeReply.extend({
  accepted_record_id: z.uuid(),
  dispute: disputeView,
  source_messages: z.array(sourceView),
});
export const disputeWritten = report.extend({ report: disputeView, through: z.int() });
export type DisputeWritten = z.infer<typeof disputeWritten>;
export const reviewWritten = report.extend({ review: reviewView });
export type ReviewWritten = z.infer<typeof reviewWritten>;

export const proposalsReply = list.extend({ proposals: z.array(proposalView) });
export type ProposalsReply = z.infer<typeof proposalsReply>;

export const requestsReply = list.extend({ requests: z.array(requestView) });
export type RequestsReply = z.infer<typeof requestsReply>;
export const requestReply = envelope.extend({ request: requestView, ...revisions, ...nested("history") });
export type RequestReply = z.infer<typeof requestReply>;

export const panelReply = envelope.extend(currentPanel);
export type PanelReply = z.infer<typeof panelReply>;
export const panelHistoryReply = list.extend({
  events: z.array(panelView),
  history_after: z.int(),
  ...nested("history"),
});
export type PanelHistoryReply = z.infer<typeof panelHistoryReply>;

export const decisionsReply = list.extend({ decisions: z.array(decisionView) });
export type DecisionsReply = z.infer<typeof decisionsReply>;
export const decisionReply = envelope.extend({
  decision: decisionView,
  positions: z.array(positionView),
  history: z.array(eventView),
  ...nested("positions"),
  ...nested("history"),
});
export type DecisionReply = z.infer<typeof decisionReply>;
export const recordReply = envelope.extend({ ...record, decision_url: z.url() });
export type RecordReply = z.infer<typeof recordReply>;

export const correctionsReply = list.extend({ corrections: z.array(correctionView), correction_count: z.int() });
export type CorrectionsReply = z.infer<typeof correctionsReply>;
export const correctionReply = correctionsReply.extend({
  correction: correctionView,
  target: correctionTarget,
  target_url: z.url(),
});
export type CorrectionReply = z.infer<typeof correctionReply>;

export const disputesReply = list.extend({ disputes: z.array(disputeView), ...reportCounts });
export type DisputesReply = z.infer<typeof disputesReply>;
export const disputeReply = envelope.extend({
  dispute: disputeView,
  through: z.int(),
  ...nested("reviews"),
  ...reportCounts,
});
export type DisputeReply = z.infer<typeof disputeReply>;

export const supersessionsReply = list.extend({
  supersessions: z.array(supersessionView),
  supersession_count: z.int(),
});
export type SupersessionsReply = z.infer<typeof supersessionsReply>;

export const publicationsReply = list.extend({ publications: z.array(publicationView) });
export type PublicationsReply = z.infer<typeof publicationsReply>;
export const publicationReply = envelope.extend({ publication: publicationView });
export type PublicationReply = z.infer<typeof publicationReply>;

export const eventsReply = list.extend({ events: z.array(eventView) });
export type EventsReply = z.infer<typeof eventsReply>;

const preview = { title: z.string(), detail_url: z.url() };
const publishedPreview = { ...preview, published_revision: z.int(), ...corrected };

/** Each list of previews has the five newest items. */
export const overview = z.strictObject({
  empty: z.boolean(),
  ...currentPanel,
  pending_proposal_count: z.int(),
  pending_request_proposal_count: z.int(),
  pending_panel_proposal_count: z.int(),
  pending_proposals: z.array(
    z.strictObject({
      ...preview,
      proposal_id: z.uuid(),
      revision: z.int(),
      kind: z.enum(KINDS),
      status: proposalStatus,
      actor_label: z.string(),
      authority_class: z.enum(["participant", "management"]),
      authenticated: z.boolean(),
      base_revision: z.int(),
      request_id: z.uuid().nullable(),
      created_at: z.iso.datetime(),
    }),
  ),
  ended_proposal_count: z.int().describe("Rejected or withdrawn."),
  published_request_count: z.int(),
  request_status_counts: z.record(requestStatus, z.int()),
  published_requests: z.array(
    requestView
      .pick({ request_id: true, status: true, updated_at: true })
      .extend({ ...publishedPreview, owner_label: z.string() }),
  ),
  decision_count: z.int(),
  accepted_decision_count: z.int(),
  recommended_decision_count: z.int(),
  decision_summaries: z.array(
    decisionView
      .pick({
        decision_id: true,
        state: true,
        required_approver_labels: true,
        latest_proposal_revision: true,
        accepted_record_id: true,
        attestation: true,
        contested: true,
      })
      .extend(publishedPreview)
      .extend(
        annotationsView.pick({ superseded: true, acknowledged_report_count: true, withdrawn_approvals: true }).partial()
          .shape,
      ),
  ),
  unresolved_report_count: z.int(),
  correction_count: z.int(),
  correction_summaries: z.array(
    correctionView.pick({
      correction_id: true,
      target: true,
      target_url: true,
      correction_text: true,
      reporter_label: true,
      owner_label: true,
      publication_revision: true,
      detail_url: true,
    }),
  ),
  proposals_url: z.url(),
  requests_url: z.url(),
  decisions_url: z.url(),
  corrections_url: z.url(),
  panel_url: z.url(),
  panel_history_url: z.url(),
});
export type Overview = z.infer<typeof overview>;

export const overviewReply = envelope.extend(overview.shape);
export type OverviewReply = z.infer<typeof overviewReply>;
