import { useState, type ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { ExactWords } from "@/components/language/translation";
import { Choice } from "@/components/ui/choice";
import { DialogButton } from "@/components/ui/dialog";
import { decisionPublication } from "@/server/coordination/input.types";
import type { ProposalView } from "@/server/coordination/object.types";
import { Title, Words } from "../parts";
import { ApprovalPicker } from "./approval-picker";
import { usePublish } from "./use-publish";

type DecisionProposal = ProposalView & { kind: "decision.proposal" };

function AcceptForm({ current, onClose }: { current: DecisionProposal; onClose: () => void }): ReactNode {
  // The form keeps the revision that it was opened on, so that the words cannot change while the owner reads them.
  const [proposal] = useState(current);
  const { title, proposal_text: text, required_approver_labels: approvers } = proposal.body;
  const accept = usePublish(proposal, onClose);
  const approvals = approvers.map((participant_label) => ({ participant_label, source_message_id: "" }));
  const form = useForm({
    schema: decisionPublication,
    initial: { mode: "acceptance", owner_attestation: false, approvals },
    send: (acceptance) => accept.mutateAsync(acceptance),
  });
  const chosen = useWatch({ control: form.fields.control });
  const isComplete = chosen.owner_attestation && chosen.approvals?.every((each) => each.source_message_id);
  return (
    <Form form={form} verb="Accept the decision" incomplete={!isComplete} onCancel={onClose}>
      <div className="border-s-2 ps-3 text-sm">
        <ExactWords>
          <Title>{title}</Title>
          <Words>{text}</Words>
        </ExactWords>
      </div>
      {approvers.map((author, index) => (
        <ApprovalPicker
          key={author}
          name={`approvals.${index}.source_message_id`}
          author={author}
          proposal={proposal}
        />
      ))}
      <Choice
        type="checkbox"
        label="I have read these messages, and each approves this text"
        about="The record shows this as your attestation, and quotes the messages. It can be disputed or superseded, but never changed."
        {...form.fields.register("owner_attestation")}
      />
    </Form>
  );
}

export function AcceptButton({ proposal }: { proposal: DecisionProposal }): ReactNode {
  return (
    <DialogButton label="Accept…" variant="primary" title="Accept the decision" dialogClassName="max-w-2xl">
      {(close) => <AcceptForm current={proposal} onClose={close} />}
    </DialogButton>
  );
}
