import type { ReactNode } from "react";
import { ExactWords } from "@/components/language/translation";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import type { DecisionView } from "@/server/coordination/object.types";
import { CorrectionsOf } from "../correction-note";
import { ReviseButton } from "../panel/pending-proposals";
import { ReportCard, useReports } from "../panel/report-card";
import { Actions, FieldList, ListEnd, Part, Published, Title } from "../parts";
import { EndProposalButton } from "../end-proposal-button";
import { useRecord } from "../record-context";
import { useDecisions, useNewestRevision, useProposals, useRevision } from "../use-record-reads";
import { fieldsOf } from "../wording";
import { AcceptButton } from "./accept-button";
import { PendingQueue } from "./pending-queue";

function Recommendation({ decision }: { decision: DecisionView }): ReactNode {
  const { decision_id: id, latest_proposal_revision: revision } = decision;
  const proposal = useRevision(id, revision);
  const newest = useNewestRevision(id);
  if (proposal?.kind !== "decision.proposal") return null;
  return (
    <Published aria-label={proposal.body.title} className="gap-2.5 p-4 text-sm">
      <Badge className="w-fit">Recommended</Badge>
      <Title>{proposal.body.title}</Title>
      <ExactWords>
        <FieldList fields={fieldsOf(proposal)} />
      </ExactWords>
      <CorrectionsOf of={decision} />
      <Actions>
        <AcceptButton proposal={proposal} />
        {newest && <ReviseButton proposal={newest} />}
        <EndProposalButton proposal={proposal} />
      </Actions>
    </Published>
  );
}

/** What waits for the owner. */
export function ReviewQueue(): ReactNode {
  const { exists, overview } = useRecord();
  const [reports, pending, decisions] = [useReports({ status: "unresolved" }), useProposals("pending"), useDecisions()];
  const recommended = decisions.items.filter(
    ({ state, decision_id: id }) => state === "recommended" && !pending.items.some((each) => each.proposal_id === id),
  );
  const due =
    overview &&
    overview.pending_proposal_count + overview.unresolved_report_count + overview.recommended_decision_count;

  return (
    <div className="flex flex-col gap-8">
      {(!exists || due === 0) && (
        <EmptyState title="Nothing waits for you">
          Proposals and disputes appear here the moment they are made. Nothing binds anyone until you publish it.
        </EmptyState>
      )}
      {reports.items.length > 0 && (
        <Part title="Disputes to review">
          {reports.items.map((report) => (
            <ReportCard key={report.report_id} report={report} />
          ))}
        </Part>
      )}
      <ListEnd list={reports} />
      {pending.items.length > 0 && <PendingQueue pending={pending.items} />}
      <ListEnd list={pending} />
      {recommended.length > 0 && (
        <Part title="Recommended, not yet accepted">
          {recommended.map((decision) => (
            <Recommendation key={decision.decision_id} decision={decision} />
          ))}
        </Part>
      )}
      <ListEnd list={decisions} />
    </div>
  );
}
