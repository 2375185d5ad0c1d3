import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray } from "react-hook-form";
import { LinesField, SelectField, TextField } from "@/components/form/fields";
import { Button } from "@/components/ui/button";
import { optionsOf } from "@/components/ui/input";
import { requestTitleOf } from "@/server/coordination/content";
import type { RequestView } from "@/server/coordination/object.types";
import { ListEnd } from "../parts";
import { useRequests } from "../use-record-reads";
import { STATUS_NAMES } from "../wording";
import { movedTo } from "./blank-bodies";
import { NameField } from "./name-fields";
import { useBody } from "./use-body";

interface RepeatedProps {
  name: string;
  /** What one item is called, in lower case. */
  noun: string;
  blank: object;
  /** Renders one item's fields, given the item's path in the form. */
  children: (item: string) => ReactNode;
}

function Repeated({ name, noun, blank, children }: RepeatedProps): ReactNode {
  const { fields, append, remove } = useFieldArray({ name });
  return (
    <>
      {fields.map(({ id }, index) => (
        <fieldset key={id} className="relative flex min-w-0 flex-col gap-3 rounded-lg border p-3">
          <legend className="eyebrow px-1">
            {noun} {index + 1}
          </legend>
          {children(`${name}.${index}`)}
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => remove(index)}
            className="absolute end-1.5 top-0.5 size-7"
          >
            <X aria-hidden />
          </Button>
        </fieldset>
      ))}
      <Button variant="secondary" size="sm" onClick={() => append(blank)} className="w-fit">
        <Plus aria-hidden /> Add {noun}
      </Button>
    </>
  );
}

export function RequestFields(): ReactNode {
  return (
    <>
      <TextField label="Title" name="body.title" />
      <TextField label="Purpose" optional name="body.purpose" />
      <NameField label="Owed by" name="body.owner_label" />
      <TextField label="Output" multiline hint="What is to be handed over." name="body.requested_output" />
      <LinesField label="Done when" optional name="body.completion_criteria" />
      <LinesField label="Unknowns" optional name="body.unknowns" />
      <TextField label="What depends on it" name="body.decision_impact" />
    </>
  );
}

const hasEnded = (status?: string): boolean => status === "done" || status === "withdrawn";

export function ProgressFields(): ReactNode {
  const [body, change] = useBody<"request.progress">();
  const { request_id: id, status, evidence, unverified_explanation: explanation, reopen_reason: reason } = body;
  const requests = useRequests();
  const requestWith = (wanted: string): RequestView | undefined =>
    requests.items.find((each) => each.request_id === wanted);
  const reopens = hasEnded(requestWith(id)?.status) && !hasEnded(status);
  const lacksEvidence = status === "done" && evidence.length === 0;
  return (
    <>
      <SelectField
        label="Request"
        none="No request has been published yet."
        options={requests.items.map((each) => [each.request_id, requestTitleOf(each.body)])}
        name="body.request_id"
        onChange={(chosen) => {
          const request = requestWith(chosen);
          if (request) change(movedTo(request, requestWith(id), body));
        }}
      />
      <ListEnd list={requests} />
      <SelectField label="Status" options={optionsOf(STATUS_NAMES)} name="body.status" />
      {(reopens || reason) && <TextField label="Why it is reopened" optional={!reopens} name="body.reopen_reason" />}
      <LinesField label="Blockers" optional name="body.blockers" />
      <Repeated
        noun="evidence"
        blank={{ artifact_url: "", reported_verification: "", remaining_blockers: [] }}
        name="body.evidence"
      >
        {(item) => (
          <>
            <TextField label="Link" type="url" name={`${item}.artifact_url`} />
            <TextField label="Where in it" optional name={`${item}.location`} />
            <TextField label="How it was checked" name={`${item}.reported_verification`} />
            <LinesField label="Still blocked by" optional name={`${item}.remaining_blockers`} />
          </>
        )}
      </Repeated>
      {(lacksEvidence || explanation) && (
        <TextField label="Why there is no evidence" optional={!lacksEvidence} name="body.unverified_explanation" />
      )}
    </>
  );
}

export function PanelFields(): ReactNode {
  return (
    <>
      <TextField label="Purpose" optional multiline name="body.purpose" />
      <TextField label="Phase" optional name="body.phase" />
      <Repeated noun="artifact" blank={{ title: "", role: "", url: "" }} name="body.artifacts">
        {(item) => (
          <>
            <TextField label="Title" name={`${item}.title`} />
            <TextField label="Role" hint="Such as spec, or pull request." name={`${item}.role`} />
            <TextField label="Link" type="url" name={`${item}.url`} />
          </>
        )}
      </Repeated>
      <Repeated noun="next action" blank={{ description: "", owner_label: "" }} name="body.next_actions">
        {(item) => (
          <>
            <TextField label="Action" name={`${item}.description`} />
            <NameField label="Who" name={`${item}.owner_label`} />
          </>
        )}
      </Repeated>
    </>
  );
}
