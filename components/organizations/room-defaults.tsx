"use client";

import type { ReactNode } from "react";
import { usePageApi } from "@/components/api/use-page-api";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Setting } from "@/components/ui/setting";
import { accessInput } from "@/server/accounts/organizations/organization.inputs";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { AccessChoice, accessWording } from "./access-choice";
import { RetentionForm, retentionWording } from "./default-retention";

const ABOUT = "It applies to rooms made or claimed from now on. Each room’s own can be changed on its page.";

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

function ReadOnly({ label, about }: { label: string; about: string }): ReactNode {
  return (
    <div className="text-sm">
      <p className="font-medium">{label}</p>
      <p className="text-muted">{about} An owner can change this.</p>
    </div>
  );
}

/** The access and the retention that an organization's new rooms start with. */
export function RoomDefaults({ organization }: { organization: MyOrganization }): ReactNode {
  const isOwner = organization.role === "owner";
  return (
    <>
      <Setting title="Default access" about={ABOUT}>
        {isOwner ? (
          <AccessForm organization={organization} />
        ) : (
          <ReadOnly {...accessWording(organization.membersOnly)} />
        )}
      </Setting>
      <Setting title="Default retention" about={ABOUT}>
        {isOwner ? <RetentionForm organization={organization} /> : <ReadOnly {...retentionWording(organization)} />}
      </Setting>
    </>
  );
}
