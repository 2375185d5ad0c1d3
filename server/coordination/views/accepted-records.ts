import { OWNER_NAME } from "../../platform/names";
import type { Entry, RecordRef } from "../log";
import type { AcceptedRecordView, ApprovalView } from "../object.types";
import type { RecordReader } from "../record-reader";
import { citationUrl } from "../sources";

export function recordRefOf({ id, event: { proposal, publishedRevision } }: Entry<"record">): RecordRef {
  return { recordId: id, decisionId: proposal.proposalId, title: proposal.body.title, publishedRevision };
}

export function recordUrl(record: RecordReader, { decisionId, recordId }: RecordRef): string {
  return record.url(`decisions/${decisionId}/records/${recordId}`);
}

/** The part of a decision that nothing later touches. */
export function acceptanceOf(
  record: RecordReader,
  entry: Entry<"record">,
): { accepted_record: AcceptedRecordView; approvals: ApprovalView[] } {
  const { event } = entry;
  const { proposalId, revision, body } = event.proposal;
  const about = { accepted_record_id: entry.id, decision_id: proposalId, decision_revision: revision };
  return {
    accepted_record: {
      ...about,
      proposal_snapshot: body,
      required_approver_labels: body.required_approver_labels,
      owner_label: event.ownerLabel,
      owner_attestation: true,
      publication_cursor: event.cursor,
      publication_revision: event.publishedRevision,
      published_at: event.createdAt,
      detail_url: recordUrl(record, recordRefOf(entry)),
    },
    approvals: (event.outcome?.approvals ?? []).map(({ approvalId, label, source }) => ({
      approval_record_id: approvalId,
      ...about,
      participant_label: label,
      // Every message of a seated room took a credential, as does the owner's anywhere.
      authenticated: record.access.room.admission === "seats" || source.author === OWNER_NAME,
      source_message_id: source.id,
      source_author: source.author,
      source_display_name: source.display_name,
      source_sequence: source.sequence,
      source_created_at: source.created_at,
      citation_url: citationUrl(record, source.id),
    })),
  };
}
