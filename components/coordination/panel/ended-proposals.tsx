import type { ReactNode } from "react";
import { formatCount } from "@/components/room/room-wording";
import { titleOf } from "@/server/coordination/content";
import type { ProposalView } from "@/server/coordination/object.types";
import { FieldList, List, More, Name, Reported, Words } from "../parts";
import { Subject } from "../subject";
import { useProposals } from "../use-record-reads";
import { fieldsOf } from "../wording";
import { ProposalHead } from "./pending-proposals";

function EndedCard({ proposal }: { proposal: ProposalView }): ReactNode {
  const { ending } = proposal;
  return (
    <Reported aria-label={titleOf(proposal)} className="border-edge bg-transparent">
      <ProposalHead proposal={proposal} />
      {ending?.reason && (
        <div className="border-s-2 ps-2.5">
          <p className="text-muted text-xs">
            <Name label={ending.actor_label} authenticated={ending.authenticated} /> gave the reason:
          </p>
          <Words>{ending.reason}</Words>
        </div>
      )}
      <More summary="What it said">
        <Subject content={proposal} />
        <FieldList fields={fieldsOf(proposal)} />
      </More>
    </Reported>
  );
}

function EndedAs({ status }: { status: "rejected" | "withdrawn" }): ReactNode {
  return <List list={useProposals(status)} show={(each) => <EndedCard key={each.proposal_id} proposal={each} />} />;
}

export function EndedProposals({ count }: { count: number }): ReactNode {
  return (
    <More summary={`Rejected or withdrawn (${formatCount(count)})`}>
      <EndedAs status="rejected" />
      <EndedAs status="withdrawn" />
    </More>
  );
}
