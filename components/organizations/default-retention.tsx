import { useState, type ReactNode } from "react";
import { usePageApi } from "@/components/api/use-page-api";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import { RadioChoices } from "@/components/ui/choice";
import { ORGANIZATION_LIMITS } from "@/server/accounts/organizations/limits";
import { retentionInput } from "@/server/accounts/organizations/organization.inputs";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";

const POLICIES = {
  leave: { label: "Leave rooms as they are", about: "A room keeps the retention that it came with." },
  window: { label: "Erase rooms that fall quiet", about: "A room is erased after a set time with no activity." },
  keep: { label: "Keep rooms for good", about: "A room stays until someone deletes it." },
};
type Policy = keyof typeof POLICIES;

function policyOf({ keepsRooms, windowDays }: MyOrganization): Policy {
  if (keepsRooms) return "keep";
  return windowDays === null ? "leave" : "window";
}

export function RetentionForm({ organization }: { organization: MyOrganization }): ReactNode {
  const { organizationId } = organization;
  const [policy, setPolicy] = useState(policyOf(organization));
  const { organizations } = usePageApi();
  const form = useForm({
    schema: retentionInput,
    initial: { windowDays: organization.windowDays ?? 90 },
    toInput: ({ windowDays }) => ({
      organizationId,
      windowDays: policy === "window" ? windowDays : null,
      keepsRooms: policy === "keep",
    }),
    send: (input) => organizations.setRetention.mutate(input),
  });
  return (
    <Form form={form} verb="Save the default" saved="Saved.">
      <div role="radiogroup" aria-label="Default retention" className="flex flex-col gap-3">
        <RadioChoices name="policy" choices={POLICIES} value={policy} onChange={setPolicy} />
      </div>
      {policy === "window" && (
        <NumberField
          label="Days without activity"
          name="windowDays"
          hint={`From 1 to ${ORGANIZATION_LIMITS.windowDays}.`}
          className="w-28"
        />
      )}
    </Form>
  );
}

export function retentionWording(organization: MyOrganization): { label: string; about: string } {
  const { label, about } = POLICIES[policyOf(organization)];
  return {
    label: organization.windowDays === null ? label : `${label}: a ${organization.windowDays}-day window`,
    about,
  };
}
