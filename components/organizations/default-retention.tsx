"use client";

import { useState, type ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { problemWith } from "@/components/api/failure";
import { usePageAction } from "@/components/api/use-page-action";
import { Choice } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Setting } from "@/components/ui/setting";
import { ORGANIZATION_LIMITS } from "@/server/accounts/organizations/limits";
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

function RetentionForm({ organization }: { organization: MyOrganization }): ReactNode {
  const { organizationId } = organization;
  const [policy, setPolicy] = useState(policyOf(organization));
  const save = usePageAction(({ organizations }, days: number) => {
    const windowDays = policy === "window" ? days : null;
    return organizations.setRetention.mutate({ organizationId, windowDays, keepsRooms: policy === "keep" });
  });
  return (
    <ActionForm
      verb="Save the default"
      action={save}
      done={save.isSuccess && "Saved."}
      onSubmit={(values) => save.mutate(Number(values.get("days")))}
    >
      <div role="radiogroup" aria-label="Default retention" className="flex flex-col gap-3">
        {Object.entries(POLICIES).map(([value, wording]) => (
          <Choice
            key={value}
            type="radio"
            name="policy"
            checked={value === policy}
            onChange={() => {
              setPolicy(value as Policy);
              save.reset();
            }}
            {...wording}
          />
        ))}
      </div>
      {policy === "window" && (
        <Field
          label="Days without activity"
          hint={`From 1 to ${ORGANIZATION_LIMITS.windowDays}.`}
          error={problemWith(save.error, "windowDays")}
        >
          {(control) => (
            <Input
              {...control}
              name="days"
              type="number"
              required
              min={1}
              max={ORGANIZATION_LIMITS.windowDays}
              defaultValue={organization.windowDays ?? 90}
              onChange={save.reset}
              className="w-28"
            />
          )}
        </Field>
      )}
    </ActionForm>
  );
}

export function DefaultRetention({ organization }: { organization: MyOrganization }): ReactNode {
  const { role, windowDays } = organization;
  const { label, about } = POLICIES[policyOf(organization)];
  return (
    <Setting
      title="Default retention"
      about="It applies to rooms made or claimed from now on. Each room’s own can be changed on its page."
    >
      {role === "owner" ? (
        <RetentionForm organization={organization} />
      ) : (
        <div className="text-sm">
          <p className="font-medium">
            {label}
            {windowDays !== null && `: a ${windowDays}-day window`}
          </p>
          <p className="text-muted">{about} An owner can change this.</p>
        </div>
      )}
    </Setting>
  );
}
