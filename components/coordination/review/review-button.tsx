import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { DialogButton } from "@/components/ui/dialog";
import { optionsOf } from "@/components/ui/input";
import { reviewRequest, type ReviewInput } from "@/server/coordination/input.types";
import type { DisputeView } from "@/server/coordination/object.types";
import { CitedLinesField, explainCitation } from "../forms/cited-lines-field";
import { Words } from "../parts";
import { OWNER_LABEL, UNSENT, useRecordWrite } from "../use-record-write";

function ReviewForm({ report, onClose }: { report: DisputeView; onClose: () => void }): ReactNode {
  const review = useRecordWrite(
    ({ api, room, ...retriable }, finding: ReviewInput["request"]) =>
      api.review.mutate({ ...room, id: report.report_id, request: { ...finding, ...retriable } }),
    onClose,
  );
  const form = useForm({
    schema: reviewRequest,
    initial: {
      ...UNSENT,
      owner_label: OWNER_LABEL,
      disposition: "acknowledged",
      rationale: "",
      source_message_ids: [],
    },
    send: (finding) => review.mutateAsync(finding),
    explain: explainCitation,
  });
  return (
    <Form form={form} verb="Publish the review" onCancel={onClose}>
      <Words className="text-muted border-s-2 ps-3 text-sm">{report.statement}</Words>
      <SelectField
        label="Finding"
        hint="Either one resolves the report. The decision stands until another supersedes it."
        options={optionsOf({ acknowledged: "Acknowledged", rejected: "Rejected" })}
        name="disposition"
      />
      <TextField label="Rationale" name="rationale" multiline className="min-h-16" />
      <CitedLinesField />
    </Form>
  );
}

export function ReviewButton({ report }: { report: DisputeView }): ReactNode {
  const label = report.latest_review ? "Review again…" : "Review…";
  return (
    <DialogButton label={label} variant="primary" className="w-fit" title="Review the report">
      {(close) => <ReviewForm report={report} onClose={close} />}
    </DialogButton>
  );
}
