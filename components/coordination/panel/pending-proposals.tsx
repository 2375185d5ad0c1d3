import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { RelativeTime } from "@/components/ui/time";
import { titleOf } from "@/server/coordination/content";
import type { ProposalView } from "@/server/coordination/object.types";
import { EndProposalButton } from "../end-proposal-button";
import { Actions, Citations, FieldList, FormButton, ListEnd, More, Name, Part, Reported, Title } from "../parts";
import { useRecord } from "../record-context";
import { Subject } from "../subject";
import { useProposals } from "../use-record-reads";
import { fieldsOf, KIND_NAMES } from "../wording";

const STANDINGS: Partial<Record<ProposalView["status"], string>> = { rejected: "Rejected", withdrawn: "Withdrawn" };

export function ProposalHead({ proposal }: { proposal: ProposalView }): ReactNode {
  const byOwner = proposal.authority_class === "management";
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Badge tone={proposal.ending ? "neutral" : "caution"}>{STANDINGS[proposal.status] ?? "Not published"}</Badge>
        <span className="text-muted text-xs">
          {KIND_NAMES[proposal.kind]}, revision {proposal.revision}
        </span>
      </div>
      <Title className="italic">{titleOf(proposal)}</Title>
      <p className="text-muted text-xs">
        Proposed by{" "}
        {byOwner ? "the owner" : <Name label={proposal.actor_label} authenticated={proposal.authenticated} />}
        {proposal.rebased_by ? ", rebased by the owner " : " "}
        <RelativeTime value={proposal.created_at} />
      </p>
    </>
  );
}

export function ReviseButton({ proposal }: { proposal: ProposalView }): ReactNode {
  const { author, isSeated } = useRecord();
  if (isSeated && author?.as === "member" && author.name !== proposal.actor_label) return null;
  return <FormButton start={{ revising: proposal }}>Revise</FormButton>;
}

export function PendingProposals(): ReactNode {
  const list = useProposals("pending");
  return (
    <Part title="Waiting for the owner">
      {list.items.map((proposal) => (
        <Reported key={proposal.proposal_id} aria-label={titleOf(proposal)}>
          <ProposalHead proposal={proposal} />
          <Citations sources={proposal.source_messages} />
          <More summary="What it says">
            <Subject content={proposal} />
            <FieldList fields={fieldsOf(proposal)} />
            <Actions>
              <ReviseButton proposal={proposal} />
              <EndProposalButton proposal={proposal} />
            </Actions>
          </More>
        </Reported>
      ))}
      <ListEnd list={list} />
    </Part>
  );
}
