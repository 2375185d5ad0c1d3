import { randomUUID } from "node:crypto";
import { Refusal } from "../platform/refusal";
import type { Context } from "../room/trpc";
import { append, refuseUnlessCurrent, type NewEvent } from "./append";
import type { DisputeInput, DisputeRequest, ReviewInput } from "./input.types";
import { inHistoryOf, withStatus, type Entry, type Reported, type Reviewed } from "./log";
import { viewOf } from "./paging";
import type { RecordReader } from "./record-reader";
import type { DisputeWritten, ReviewWritten } from "./reply.types";
import { citeAll } from "./sources";
import { speakerOf } from "./speaker";
import { recordRefOf, recordUrl } from "./views/accepted-records";
import { DISPUTES, reviewViewOf } from "./views/disputes";

function withdrawnApproval(record: RecordReader, accepted: Entry<"record">, approvalId: string): Reported["approval"] {
  const approval = accepted.event.outcome?.approvals.find((each) => each.approvalId === approvalId);
  if (approval) return { approvalId, label: approval.label };
  const hint = `Use an \`approval_record_id\` from ${recordUrl(record, recordRefOf(accepted))}.`;
  const details = { field: "approval_record_id" };
  throw new Refusal("approval_not_found", "This accepted record has no such approval.", details, hint);
}

async function decideReport(record: RecordReader, request: DisputeRequest): Promise<NewEvent<Reported>> {
  const { kind, statement, approval_record_id: approvalId } = request;
  const speaker = speakerOf(record.access, request.actor_label);
  const accepted = await record.require("record", request.accepted_record_id, "accepted_record_id");
  const data: Reported = {
    type: "reported",
    reportId: randomUUID(),
    kind,
    statement,
    speaker,
    record: recordRefOf(accepted),
    decisionRevision: accepted.event.proposal.revision,
    approval: approvalId ? withdrawnApproval(record, accepted, approvalId) : undefined,
    sources: await citeAll(record, request.source_message_ids),
  };
  return {
    operation: "dispute.reported",
    data,
    indexRows: [
      { list: "dispute", id: data.reportId, parent: accepted.id, subject: kind, status: "unresolved" },
      inHistoryOf(data.record.decisionId, record.through + 1),
    ],
  };
}

/** Reports a dispute about an accepted record. The record itself does not change. */
export function reportDispute(context: Context, { request, ...ref }: DisputeInput): Promise<DisputeWritten> {
  return append(context, ref, {
    action: "propose",
    scope: "dispute",
    request,
    decide: (record) => decideReport(record, request),
    async reply(record, { reportId }) {
      const dispute = await viewOf(record, DISPUTES, await record.require("dispute", reportId));
      const { accepted_record_id, source_messages } = dispute;
      return { accepted_record_id, dispute, report: dispute, source_messages, through: record.through };
    },
  });
}

export function reviewDispute(context: Context, { id, request, ...ref }: ReviewInput): Promise<ReviewWritten> {
  async function decide(record: RecordReader): Promise<NewEvent<Reviewed>> {
    const report = await record.require("dispute", id);
    refuseUnlessCurrent(record, request.base_revision);
    const { disposition, rationale, owner_label: ownerLabel } = request;
    const sources = await citeAll(record, request.source_message_ids);
    const revision = String(request.base_revision + 1);
    return {
      operation: "dispute.reviewed",
      data: { type: "reviewed", body: { report_id: id, disposition, rationale }, ownerLabel, sources },
      indexRows: [
        { list: "publication", id: revision },
        { list: "review", id: revision, parent: id },
        withStatus(report, "reviewed"),
        inHistoryOf(report.event.record.decisionId, record.through + 1),
      ],
    };
  }
  return append(context, ref, {
    action: "manage",
    scope: `review ${id}`,
    request,
    decide,
    async reply(record, event) {
      const dispute = await viewOf(record, DISPUTES, await record.require("dispute", id));
      const review = reviewViewOf(record, event);
      return {
        accepted_record_id: dispute.accepted_record_id,
        dispute,
        review,
        source_messages: review.source_messages,
      };
    },
  });
}
