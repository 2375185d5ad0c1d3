import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { newOrganizationInput } from "@/server/accounts/organizations/organization.inputs";
import { AccessChoice } from "./access-choice";

export function CreateOrganizationForm({ onCreated }: { onCreated: (organizationId: string) => void }): ReactNode {
  const { organizations } = useTRPCClient();
  const form = useForm({
    schema: newOrganizationInput,
    initial: { name: "", membersOnly: false },
    send: (input, idempotencyKey) => organizations.create.mutate({ ...input, idempotencyKey }),
    onSaved: ({ organizationId }) => onCreated(organizationId),
    afterwards: "leave",
  });
  return (
    <Form form={form} verb="Create organization">
      <TextField label="Organization name" name="name" hint="You become its owner." autoComplete="organization" />
      <AccessChoice />
    </Form>
  );
}
