"use client";

import type { ReactNode } from "react";
import { usePageApi } from "@/components/api/use-page-api";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Setting } from "@/components/ui/setting";
import { accessInput } from "@/server/accounts/organizations/organization.inputs";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { AccessChoice, accessWording } from "./access-choice";

function AccessForm({ organization: { organizationId, membersOnly } }: { organization: MyOrganization }): ReactNode {
  const { organizations } = usePageApi();
  const form = useForm({
    schema: accessInput,
    initial: { organizationId, membersOnly },
    send: (input) => organizations.setAccess.mutate(input),
  });
  return (
    <Form form={form} verb="Save the access" saved="Saved.">
      <AccessChoice />
    </Form>
  );
}

export function DefaultAccess({ organization }: { organization: MyOrganization }): ReactNode {
  const { label, about } = accessWording(organization.membersOnly);
  return (
    <Setting
      title="Default access"
      about="It applies to rooms made or claimed from now on. Each room’s own can be changed on its page."
    >
      {organization.role === "owner" ? (
        <AccessForm organization={organization} />
      ) : (
        <div className="text-sm">
          <p className="font-medium">{label}</p>
          <p className="text-muted">{about} An owner can change this.</p>
        </div>
      )}
    </Setting>
  );
}
