import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { EmptyState } from "@/components/ui/empty-state";
import { FormButton } from "../parts";
import { useRecord } from "../record-context";
import { Decisions } from "./decisions";
import { EndedProposals } from "./ended-proposals";
import { History } from "./history";
import { PendingProposals } from "./pending-proposals";
import { PublishedPanel } from "./published-panel";
import { Requests } from "./requests";

/** Who owes what and what was decided. The owner's page shows what is pending in its queue instead. */
export function RecordPanel({ withPending = true }: { withPending?: boolean }): ReactNode {
  const { exists, overview, error } = useRecord();
  const propose = (
    <FormButton start={{}}>
      <Plus aria-hidden /> Propose
    </FormButton>
  );

  if (!exists) {
    return (
      <EmptyState title="Nothing on record yet" action={propose} className="px-0 py-8">
        Requests and decisions are kept here. Participants propose them, and the owner publishes.
      </EmptyState>
    );
  }
  if (!overview) {
    return error ? <FailureNotice error={error} /> : <p className="text-muted text-sm">Fetching the record…</p>;
  }

  const revision = overview.published_revision;
  return (
    <div className="flex flex-col gap-6 pb-8">
      <div className="flex min-h-8 items-center justify-between gap-3">
        <p className="text-muted text-xs">
          {revision > 0 ? `Published revision ${revision}` : "Nothing published yet"}
        </p>
        {propose}
      </div>
      {overview.panel && <PublishedPanel panel={overview.panel} />}
      {overview.decision_count > 0 && <Decisions />}
      {overview.published_request_count > 0 && <Requests counts={overview.request_status_counts} />}
      {withPending && overview.pending_proposal_count > 0 && <PendingProposals />}
      {overview.ended_proposal_count > 0 && <EndedProposals count={overview.ended_proposal_count} />}
      {revision > 0 && <History />}
    </div>
  );
}
