"use client";

import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { nameInput } from "@/server/accounts/organizations/organization.inputs";

export function CreateOrganizationForm({ onCreated }: { onCreated: (organizationId: string) => void }): ReactNode {
  const { organizations } = useTRPCClient();
  const form = useForm({
    schema: nameInput,
    initial: { name: "" },
    send: (input) => organizations.create.mutate(input),
    onSaved: ({ organizationId }) => onCreated(organizationId),
    afterwards: "leave",
  });
  return (
    <Form form={form} verb="Create organization">
      <TextField label="Organization name" name="name" hint="You become its owner." autoComplete="organization" />
    </Form>
  );
}
