import type { ReactNode } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import { SelectField, TextField } from "@/components/form/fields";
import type { Option } from "@/components/ui/input";
import { useDecisions, useRecordRead } from "../use-record-reads";
import { AcceptedSelect } from "./decision-fields";

export function DisputeFields(): ReactNode {
  const { setValue } = useFormContext();
  const recordId = useWatch({ name: "accepted_record_id" }) as string;
  const id = useDecisions().items.find((each) => each.accepted_record_id === recordId)?.decision_id ?? "";
  const { data } = useRecordRead(
    ["record", recordId],
    (api, { byEvent }) => api.record.query({ ...byEvent, id, recordId }),
    id !== "",
  );
  const withdrawals = (data?.approvals ?? [])
    .filter((approval) => approval.accepted_record_id === recordId)
    .map((approval): Option<string | null> => [
      approval.approval_record_id,
      `${approval.participant_label} no longer approves`,
    ]);
  return (
    <>
      <AcceptedSelect
        label="Decision"
        name="accepted_record_id"
        onChange={(chosen) => {
          setValue("accepted_record_id", chosen);
          setValue("approval_record_id", null);
        }}
      />
      <SelectField
        label="Ground"
        name="approval_record_id"
        options={[[null, "The decision is disputed"], ...withdrawals]}
      />
      <TextField label="Statement" name="statement" multiline />
    </>
  );
}
