import { useState, type ReactNode } from "react";
import { useSpeaker } from "@/components/composer/use-speaker";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { DialogButton } from "@/components/ui/dialog";
import { titleOf } from "@/server/coordination/content";
import { withdrawRequest, type WithdrawInput } from "@/server/coordination/input.types";
import type { ProposalView } from "@/server/coordination/object.types";
import { Title } from "./parts";
import { useRecord } from "./record-context";
import { OWNER_LABEL, UNSENT, useRecordWrite } from "./use-record-write";

type Verb = "Reject" | "Drop" | "Withdraw";

const nounFor = (verb: Verb): string => (verb === "Drop" ? "recommendation" : "proposal");

function EndForm({ current, verb, onClose }: { current: ProposalView; verb: Verb; onClose: () => void }): ReactNode {
  // The form keeps the revision that it was opened on, so that nobody ends a revision that they have not read.
  const [proposal] = useState(current);
  const { proposal_id: id, revision } = proposal;
  const { roomRef, author } = useRecord();
  const { nameIn } = useSpeaker();
  const isGuest = author?.as === "guest";
  const end = useRecordWrite(({ api, room, client_retry_id }, { reason, actor_label }: WithdrawInput["request"]) => {
    const request = { client_retry_id, revision };
    return verb !== "Withdraw"
      ? api.reject.mutate({ ...room, id, request: { ...request, owner_label: OWNER_LABEL, reason: reason ?? "" } })
      : api.withdraw.mutate({ ...room, id, request: { ...request, actor_label, reason } });
  }, onClose);
  const form = useForm({
    schema: withdrawRequest,
    initial: { reason: "", actor_label: nameIn(roomRef.roomId) },
    toInput: ({ reason, actor_label: name }) => ({
      client_retry_id: UNSENT.client_retry_id,
      reason: reason.trim() || undefined,
      actor_label: isGuest ? name.trim() : undefined,
    }),
    send: (ending) => end.mutateAsync(ending),
  });
  return (
    <Form form={form} verb={`${verb} the ${nounFor(verb)}`} onCancel={onClose}>
      <Title className="border-s-2 ps-3">{titleOf(proposal)}</Title>
      <TextField
        label="Reason"
        name="reason"
        multiline
        optional={verb === "Withdraw"}
        hint="Everyone who reads the room sees it. This cannot be undone."
        className="min-h-16"
      />
      {isGuest && <TextField label="Your name" name="actor_label" hint="The one that it was proposed under." />}
    </Form>
  );
}

/** The owner rejects a proposal or drops a recommended decision, and an author withdraws a proposal. */
export function EndProposalButton({ proposal }: { proposal: ProposalView }): ReactNode {
  const { author } = useRecord();
  const byOwner = proposal.authority_class === "management";
  const isOwner = author?.as === "owner";
  const mayBeAuthor = author?.as === "member" ? author.name === proposal.actor_label : !proposal.authenticated;
  if (!author || (!isOwner && (byOwner || !mayBeAuthor))) return null;
  const verb = !isOwner ? "Withdraw" : proposal.status === "published" ? "Drop" : "Reject";
  return (
    <DialogButton label={`${verb}…`} variant="ghost" className="ms-auto" title={`${verb} this ${nounFor(verb)}?`}>
      {(close) => <EndForm current={proposal} verb={verb} onClose={close} />}
    </DialogButton>
  );
}
