import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { DecisionView } from "@/server/coordination/object.types";
import { CorrectionsOf } from "../correction-note";
import { positionOn } from "../forms/blank-bodies";
import {
  Actions,
  Citations,
  FormButton,
  List,
  ListEnd,
  More,
  Name,
  Part,
  Published,
  Term,
  Title,
  Words,
} from "../parts";
import { useDecisions, useList, useNewestRevision } from "../use-record-reads";
import { standingsOf } from "../wording";
import { Attestation } from "./attestation";
import { ReviseButton } from "./pending-proposals";
import { ReportCard, useReports } from "./report-card";

function Positions({ id }: { id: string }): ReactNode {
  const list = useList(
    ["positions", id],
    async (api, { byEvent }, bounds) => {
      const page = await api.decision.query({ ...bounds, ...byEvent, id });
      const { positions, positions_through: through, positions_next_after, positions_has_more } = page;
      return { positions, through, next_after: positions_next_after, has_more: positions_has_more };
    },
    (page) => page.positions,
  );
  if (list.items.length === 0) return null;
  return (
    <Term name="Positions, which are not approvals">
      {list.items.map((position) => (
        <div key={position.position_id} className="mt-1.5 border-s-2 ps-2.5">
          <p className="text-muted text-xs">
            <Name label={position.participant_label} /> on revision {position.decision_revision}, as reported by{" "}
            <Name label={position.reporter_label} authenticated={position.authenticated} />
          </p>
          <Words>{position.statement}</Words>
          <Citations sources={position.source_messages} />
          <CorrectionsOf of={position} />
        </div>
      ))}
      <ListEnd list={list} />
    </Term>
  );
}

function Reports({ recordId }: { recordId: string }): ReactNode {
  const list = useReports({ accepted_record_id: recordId });
  return <List list={list} show={(report) => <ReportCard key={report.report_id} report={report} />} />;
}

function Particulars({ decision }: { decision: DecisionView }): ReactNode {
  const { decision_id: id, accepted_record_id: recordId, required_approver_labels: approvers } = decision;
  return (
    <>
      <dl className="flex flex-col gap-2">
        {!recordId && (
          <Term name="Needs the approval of">
            <Words>{approvers.join("\n")}</Words>
          </Term>
        )}
        <Positions id={id} />
      </dl>
      {recordId && Boolean(decision.current_annotations?.report_count) && <Reports recordId={recordId} />}
      <Actions>
        <FormButton start={{ content: { kind: "decision.position", body: positionOn(decision) } }}>
          State a position
        </FormButton>
        {recordId ? <FormButton start={{ kind: "dispute", recordId }}>Dispute</FormButton> : <Revise id={id} />}
      </Actions>
    </>
  );
}

function Revise({ id }: { id: string }): ReactNode {
  const newest = useNewestRevision(id);
  return newest && <ReviseButton proposal={newest} />;
}

function DecisionCard({ decision }: { decision: DecisionView }): ReactNode {
  const since = decision.current_annotations;
  const [successor, predecessor] = [since?.successor_links[0], since?.predecessor_links[0]];
  const isDropped = decision.state === "dropped";
  const isVoid = isDropped || successor !== undefined;
  return (
    <Published aria-label={decision.title}>
      <div className="flex flex-wrap items-center gap-1.5">
        {standingsOf(decision).map(([name, tone]) => (
          <Badge key={name} tone={tone}>
            {name}
          </Badge>
        ))}
        <span className="text-muted ms-auto text-xs">Revision {decision.latest_proposal_revision}</span>
      </div>
      <Title className={isVoid ? "text-muted line-through decoration-1" : undefined}>{decision.title}</Title>
      <Words className={isVoid ? "text-muted" : undefined}>{decision.proposal_text}</Words>
      {successor && <Words className="font-medium">Replaced by “{successor.successor_title}”</Words>}
      {successor && <CorrectionsOf of={{ published_revision: successor.publication_revision }} />}
      {predecessor && <Words className="text-muted">Replaces “{predecessor.predecessor_title}”</Words>}
      {since?.withdrawn_approvals.map((label) => (
        <Notice key={label} tone="caution" className="px-2.5 py-2 text-xs/5">
          <Name label={label} /> no longer approves this, as the owner has acknowledged.
        </Notice>
      ))}
      <Citations sources={decision.source_messages} />
      {decision.attestation && <Attestation attestation={decision.attestation} />}
      <CorrectionsOf of={decision} />
      {isDropped ? (
        <dl className="empty:hidden">
          <Positions id={decision.decision_id} />
        </dl>
      ) : (
        <More summary={decision.attestation ? "Positions and disputes" : "Approvals and positions"}>
          <Particulars decision={decision} />
        </More>
      )}
    </Published>
  );
}

export function Decisions(): ReactNode {
  return (
    <Part title="Decisions">
      <List list={useDecisions()} show={(each) => <DecisionCard key={each.decision_id} decision={each} />} />
    </Part>
  );
}
