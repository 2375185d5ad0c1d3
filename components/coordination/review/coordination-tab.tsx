import type { ReactNode } from "react";
import { HttpCalls, type HttpCall } from "@/components/owner/http-calls";
import { RecordPanel } from "../panel/record-panel";
import { useRecord } from "../record-context";
import { OWNER_LABEL } from "../use-record-write";
import { ReviewQueue } from "./review-queue";

function callsAt(base_revision: number): HttpCall[] {
  const signed = { client_retry_id: "A_FRESH_ID", owner_label: OWNER_LABEL };
  const common = { ...signed, base_revision };
  const finding = { disposition: "acknowledged", rationale: "YOUR_REASON", source_message_ids: [] };
  return [
    { label: "Publish a proposal", path: "/publish", body: { ...common, proposal_id: "PROPOSAL_ID", revision: 1 } },
    {
      label: "Publish several",
      path: "/publish/batch",
      body: { ...common, proposals: [{ proposal_id: "PROPOSAL_ID", revision: 1 }] },
    },
    {
      label: "Reject a proposal",
      path: "/proposals/PROPOSAL_ID/reject",
      body: { ...signed, revision: 1, reason: "YOUR_REASON" },
    },
    { label: "Rebase a proposal", path: "/proposals/PROPOSAL_ID/rebase", body: { ...common, revision: 1 } },
    { label: "Review a dispute", path: "/disputes/REPORT_ID/review", body: { ...common, ...finding } },
  ].map((call) => ({ ...call, method: "POST", path: `/coordination${call.path}` }));
}

export function CoordinationTab(): ReactNode {
  const { overview } = useRecord();
  return (
    <div className="grid grid-cols-1 gap-x-10 gap-y-8 pt-7 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <section aria-label="Review queue" className="flex min-w-0 flex-col gap-5 lg:pb-8">
        <ReviewQueue />
        {overview && <HttpCalls calls={callsAt(overview.published_revision)} />}
      </section>
      <section aria-label="Published record" className="max-lg:border-t max-lg:pt-6 lg:border-s lg:ps-8">
        <RecordPanel withPending={false} />
      </section>
    </div>
  );
}
