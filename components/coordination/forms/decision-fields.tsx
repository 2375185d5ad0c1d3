import type { ReactNode } from "react";
import { SelectField, TextField, type Labelled } from "@/components/form/fields";
import type { Option } from "@/components/ui/input";
import { ListEnd } from "../parts";
import { useDecisions, useProposals } from "../use-record-reads";
import { ApproversField, NameField } from "./name-fields";
import { useBody } from "./use-body";

export function DecisionFields(): ReactNode {
  return (
    <>
      <TextField label="Title" name="body.title" />
      <TextField label="What is decided" multiline name="body.proposal_text" />
      <ApproversField name="body.required_approver_labels" />
    </>
  );
}

type Revision = [id: string, revision: number];

/** Picks an exact revision of a decision, published or only proposed. */
function RevisionSelect({
  value,
  ...field
}: Labelled & { value: Revision; onChange: (exact: Revision) => void }): ReactNode {
  const [decisions, pending] = [useDecisions(), useProposals("pending")];
  const option = (exact: Revision, title: string, state: string): Option<Revision> => [
    exact,
    `${title} (revision ${exact[1]}, ${state})`,
  ];
  const options = [
    ...decisions.items
      .filter(({ state }) => state !== "dropped")
      .map((each) => option([each.decision_id, each.latest_proposal_revision], each.title, each.state)),
    ...pending.items.flatMap((each) =>
      each.kind === "decision.proposal" ? [option([each.proposal_id, each.revision], each.body.title, "proposed")] : [],
    ),
  ];
  const isEarlier = value[0] !== "" && !options.some(([exact]) => exact.join() === value.join());
  return (
    <>
      <SelectField
        {...field}
        none="No decision has been proposed yet."
        options={isEarlier ? [option(value, "As before", "since revised"), ...options] : options}
        value={value}
      />
      <ListEnd list={decisions.loadMore ? decisions : pending} />
    </>
  );
}

interface AcceptedSelectProps extends Labelled {
  /** Whether to leave out the decisions that are superseded. */
  current?: boolean;
  onChange?: (recordId: string) => void;
}

export function AcceptedSelect({ current, ...field }: AcceptedSelectProps): ReactNode {
  const decisions = useDecisions();
  const options = decisions.items.flatMap(
    ({ accepted_record_id: id, title, current_annotations: since }): [string, string][] =>
      id && !(current && since?.superseded) ? [[id, title]] : [],
  );
  return (
    <>
      <SelectField none="No decision has been accepted yet." options={options} {...field} />
      <ListEnd list={decisions} />
    </>
  );
}

export function PositionFields(): ReactNode {
  const [body, change] = useBody<"decision.position">();
  return (
    <>
      <RevisionSelect
        label="Decision"
        name="body.decision_proposal_id"
        value={[body.decision_proposal_id, body.decision_revision]}
        onChange={([id, revision]) => change({ decision_proposal_id: id, decision_revision: revision })}
      />
      <NameField label="Whose position" name="body.participant_label" />
      <TextField label="Statement" multiline hint="A position never counts as an approval." name="body.statement" />
    </>
  );
}

export function SupersessionFields(): ReactNode {
  const [body, change] = useBody<"decision.supersession">();
  return (
    <>
      <AcceptedSelect label="The decision that gives way" current name="body.predecessor_accepted_record_id" />
      <RevisionSelect
        label="The decision that replaces it"
        name="body.successor_decision_id"
        value={[body.successor_decision_id, body.successor_decision_revision]}
        onChange={([id, revision]) => change({ successor_decision_id: id, successor_decision_revision: revision })}
      />
    </>
  );
}
