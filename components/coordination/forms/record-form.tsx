import { useState, type ComponentType, type ReactNode } from "react";
import { useSpeaker } from "@/components/composer/use-speaker";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { excerptOf } from "@/components/markdown/excerpt";
import { optionsOf } from "@/components/ui/input";
import type { Bodies, Kind } from "@/server/coordination/body.types";
import {
  disputeRequest,
  reviseRequest,
  type DisputeRequest,
  type ProposalRequest,
} from "@/server/coordination/input.types";
import { Name, Words } from "../parts";
import { useRecord, type FormStart } from "../record-context";
import { UNSENT, useRecordWrite } from "../use-record-write";
import { KIND_NAMES } from "../wording";
import { blankBodies, editable, tidied } from "./blank-bodies";
import { CitedLinesField, explainCitation } from "./cited-lines-field";
import { CorrectionFields } from "./correction-fields";
import { DecisionFields, PositionFields, SupersessionFields } from "./decision-fields";
import { DisputeFields } from "./dispute-fields";
import { NewerRevision } from "./newer-revision";
import { PanelFields, ProgressFields, RequestFields } from "./work-fields";

const FIELDS: Record<Kind | "dispute", ComponentType> = {
  "request.create": RequestFields,
  "request.progress": ProgressFields,
  "panel.replace": PanelFields,
  "decision.proposal": DecisionFields,
  "decision.position": PositionFields,
  "claim.correction": CorrectionFields,
  "decision.supersession": SupersessionFields,
  dispute: DisputeFields,
};

export function RecordForm({ start, onClose }: { start: FormStart; onClose: () => void }): ReactNode {
  const { line, revising, recordId = "" } = start;
  const given = revising ?? start.content;
  const { overview, roomRef, author } = useRecord();
  const { nameIn, remember } = useSpeaker();
  const [kind, setKind] = useState(given?.kind ?? start.kind ?? "decision.proposal");
  // Each kind keeps what was typed into it, so trying another loses nothing.
  const [bodies, setBodies] = useState<Bodies>(() => ({
    ...blankBodies(overview?.panel?.body, line),
    ...(given && { [given.kind]: editable(given) }),
  }));
  // The published revision that the form was filled in from. It stays the same however long the form is open.
  const [base_revision] = useState(overview?.published_revision ?? 0);
  const [revision, setRevision] = useState(revising?.revision);

  const write = useRecordWrite(({ api, room, client_retry_id }, entry: ProposalRequest | DisputeRequest) => {
    if (!("body" in entry)) return api.report.mutate({ ...room, request: { ...entry, client_retry_id } });
    const input = { ...room, request: { ...entry, client_retry_id } };
    return revising ? api.revise.mutate({ ...input, id: revising.proposal_id }) : api.propose.mutate(input);
  }, onClose);

  const cited = line ? [line.seq] : (revising?.source_messages.map(({ sequence }) => sequence) ?? []);
  const form = useForm({
    schema: kind === "dispute" ? disputeRequest : reviseRequest,
    initial: {
      body: kind === "dispute" ? undefined : bodies[kind],
      accepted_record_id: recordId,
      approval_record_id: null as string | null,
      statement: "",
      source_message_ids: cited.map(String),
      actor_label: nameIn(roomRef.roomId),
    },
    toInput({ body, source_message_ids, actor_label, ...report }) {
      const actor = author?.as === "guest" ? actor_label.trim() : undefined;
      const signed = { client_retry_id: UNSENT.client_retry_id, source_message_ids, actor_label: actor };
      if (kind !== "dispute")
        return { ...signed, base_revision, ...(revision && { revision }), kind, body: tidied(body) };
      return { ...signed, ...report, kind: report.approval_record_id ? "approval_withdrawal" : kind };
    },
    send(entry) {
      if (entry.actor_label) remember(roomRef.roomId, entry.actor_label);
      return write.mutateAsync(entry);
    },
    explain: explainCitation,
  });

  function choose(chosen: typeof kind): void {
    const values = form.fields.getValues();
    setBodies({ ...bodies, [kind]: values.body });
    setKind(chosen);
    form.fields.reset({ ...values, body: chosen === "dispute" ? undefined : bodies[chosen] });
  }

  const Fields = FIELDS[kind];
  return (
    <Form
      form={form}
      verb={kind === "dispute" ? "File the dispute" : revising ? "Save the revision" : "Propose"}
      onCancel={onClose}
      className="[&_textarea]:min-h-16"
    >
      {line && (
        <blockquote className="text-muted border-s-2 ps-3 text-sm">
          <Name label={line.displayName} />, line {line.seq}
          <Words className="line-clamp-3">{excerptOf(line.content)}</Words>
        </blockquote>
      )}
      {!revising && (
        <SelectField
          label="Kind"
          name="kind"
          hint={
            kind === "dispute"
              ? "The decision shows as contested until the owner reviews this."
              : "It is marked as not published until the owner publishes it."
          }
          options={optionsOf({ ...KIND_NAMES, dispute: "Dispute" })}
          value={kind}
          onChange={choose}
        />
      )}
      <Fields />
      <CitedLinesField />
      {author?.as === "guest" && (
        <TextField label="Your name" name="actor_label" hint="It is recorded as unverified." />
      )}
      {revising && revision && (
        <NewerRevision
          id={revising.proposal_id}
          seen={revision}
          onSeen={(newest) => {
            setRevision(newest);
            form.showRefusal(null);
          }}
        />
      )}
    </Form>
  );
}
