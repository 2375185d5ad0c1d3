"use client";

import type { ReactNode } from "react";
import { usePageApi } from "@/components/api/use-page-api";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Notice } from "@/components/ui/notice";
import { signUpInput } from "@/server/accounts/account.inputs";

export function NameForm({ name }: { name: string }): ReactNode {
  const { accounts } = usePageApi();
  const form = useForm({
    schema: signUpInput.pick({ name: true }),
    initial: { name },
    send: (input) => accounts.rename.mutate(input),
  });
  return (
    <Form form={form} verb="Save name">
      <TextField label="Name" name="name" autoComplete="name" />
      {form.isSaved && <Notice tone="good">Your name is saved.</Notice>}
    </Form>
  );
}
