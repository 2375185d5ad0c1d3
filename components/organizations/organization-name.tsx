"use client";

import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { problemWith } from "@/components/api/failure";
import { usePageAction } from "@/components/api/use-page-action";
import { CopyField } from "@/components/ui/copy-field";
import { Field } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Setting } from "@/components/ui/setting";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";

export function OrganizationName({ organization }: { organization: MyOrganization }): ReactNode {
  const { organizationId, name, role } = organization;
  const rename = usePageAction(({ organizations }, name: string) =>
    organizations.rename.mutate({ organizationId, name }),
  );
  return (
    <Setting title="Organization" about="Members and the people whom you invite see its name. An owner can change it.">
      {role === "owner" && (
        <ActionForm
          verb="Rename"
          action={rename}
          done={rename.isSuccess && "Renamed."}
          onSubmit={(values) => rename.mutate(textOf(values, "name"))}
        >
          <Field label="Organization name" error={problemWith(rename.error, "name")}>
            {(control) => <Input {...control} name="name" required defaultValue={name} onChange={rename.reset} />}
          </Field>
        </ActionForm>
      )}
      <CopyField
        label="Organization id"
        value={organizationId}
        hint="A claim’s receipt names the organization by it."
      />
    </Setting>
  );
}
