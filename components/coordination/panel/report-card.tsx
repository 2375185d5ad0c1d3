import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { DisputeView } from "@/server/coordination/object.types";
import { CorrectionsOf } from "../correction-note";
import { Citations, Name, Published, Reported, Words } from "../parts";
import { useRecord } from "../record-context";
import { ReviewButton } from "../review/review-button";
import { useList, type Listed } from "../use-record-reads";

export function useReports(filter: { accepted_record_id: string } | { status: "unresolved" }): Listed<DisputeView> {
  return useList(
    ["disputes", filter],
    (api, { byEvent }, bounds) => api.disputes.query({ ...bounds, ...byEvent, ...filter }),
    (page) => page.disputes,
  );
}

export function ReportCard({ report }: { report: DisputeView }): ReactNode {
  const isOwner = useRecord().author?.as === "owner";
  const { latest_review: review, approval_participant_label: approver } = report;
  return (
    <Reported aria-label={`${approver ? "Withdrawal" : "Dispute"} by ${report.actor_label}`}>
      {!review && (
        <Badge tone="caution" className="w-fit">
          Awaiting review
        </Badge>
      )}
      <p className="text-muted overflow-clip wrap-anywhere">
        <Name label={report.actor_label} authenticated={report.authenticated} />{" "}
        {approver ? (
          <>
            reports that <Name label={approver} /> no longer approves
          </>
        ) : (
          "disputes"
        )}{" "}
        <bdi className="text-ink">“{report.decision_title}”</bdi>
      </p>
      <Words>{report.statement}</Words>
      <Citations sources={report.source_messages} />
      {review && (
        <Published aria-label="Review">
          <p className="text-muted text-xs">
            <span className="text-ink font-semibold capitalize">{review.disposition}</span> by the owner in revision{" "}
            {review.publication_revision}
          </p>
          <Words>{review.rationale}</Words>
          <Citations sources={review.source_messages} />
          <CorrectionsOf of={{ published_revision: review.publication_revision }} />
        </Published>
      )}
      {isOwner && <ReviewButton report={report} />}
    </Reported>
  );
}
