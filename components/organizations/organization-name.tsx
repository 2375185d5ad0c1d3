"use client";

import type { ReactNode } from "react";
import { usePageApi } from "@/components/api/use-page-api";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { CopyField } from "@/components/ui/copy-field";
import { Setting } from "@/components/ui/setting";
import { nameInput } from "@/server/accounts/organizations/organization.inputs";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";

export function OrganizationName({ organization }: { organization: MyOrganization }): ReactNode {
  const { organizationId, name, role } = organization;
  const { organizations } = usePageApi();
  const form = useForm({
    schema: nameInput,
    initial: { name },
    send: (input) => organizations.rename.mutate({ organizationId, ...input }),
  });
  return (
    <Setting title="Organization" about="Members and the people whom you invite see its name. An owner can change it.">
      {role === "owner" && (
        <Form form={form} verb="Rename" saved="Renamed.">
          <TextField label="Organization name" name="name" />
        </Form>
      )}
      <CopyField
        label="Organization id"
        value={organizationId}
        hint="A claim’s receipt names the organization by it."
      />
    </Setting>
  );
}
