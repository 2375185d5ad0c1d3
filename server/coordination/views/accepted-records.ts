import type { Entry, RecordRef } from "../log";
import type { AcceptedRecordView, ApprovalView } from "../object.types";
import { viewOf, type Listing } from "../paging";
import type { RecordReader } from "../record-reader";
import { ATTESTATION_NOTE, evidenceFor } from "./attestations";

export function recordRefOf({ id, event: { proposal, publishedRevision } }: Entry<"record">): RecordRef {
  return { recordId: id, decisionId: proposal.proposalId, title: proposal.body.title, publishedRevision };
}

export function recordUrl(record: RecordReader, { decisionId, recordId }: RecordRef): string {
  return record.url(`decisions/${decisionId}/records/${recordId}`);
}

type Acceptance = { accepted_record: AcceptedRecordView; approvals: ApprovalView[] };

function aboutOf({
  id,
  event: { proposal },
}: Entry<"record">): Pick<ApprovalView, "accepted_record_id" | "decision_id" | "decision_revision"> {
  return { accepted_record_id: id, decision_id: proposal.proposalId, decision_revision: proposal.revision };
}

export const ACCEPTED_RECORDS: Listing<"record", AcceptedRecordView> = {
  list: "record",
  prepare: (record) => (entry) => {
    const { event } = entry;
    const { body } = event.proposal;
    return {
      ...aboutOf(entry),
      proposal_snapshot: body,
      required_approver_labels: body.required_approver_labels,
      owner_label: event.ownerLabel,
      owner_attestation: true,
      publication_cursor: event.cursor,
      publication_revision: event.publishedRevision,
      published_at: event.createdAt,
      detail_url: recordUrl(record, recordRefOf(entry)),
    };
  },
};

export const APPROVALS: Listing<"record", ApprovalView[]> = {
  list: "record",
  async prepare(record, entries) {
    const evidenceOf = await evidenceFor(record, entries);
    return (entry) =>
      (entry.event.outcome?.approvals ?? []).map((approval) => ({
        approval_record_id: approval.approvalId,
        ...aboutOf(entry),
        attested_by: entry.event.ownerLabel,
        note: ATTESTATION_NOTE,
        ...evidenceOf(entry.event, approval),
        source_message_id: approval.source.id,
        source_author: approval.source.author,
        source_display_name: approval.source.display_name,
        source_created_at: approval.source.created_at,
      }));
  },
};

/** Returns the part of an accepted decision that never changes. */
export async function acceptanceOf(record: RecordReader, entry: Entry<"record">): Promise<Acceptance> {
  return {
    accepted_record: await viewOf(record, ACCEPTED_RECORDS, entry),
    approvals: await viewOf(record, APPROVALS, entry),
  };
}
