"use client";

import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Notice } from "@/components/ui/notice";
import { passwordChange } from "@/server/accounts/account.inputs";
import { NewPasswordField } from "./new-password-field";

export function PasswordForm({ email }: { email: string }): ReactNode {
  const { accounts } = useTRPCClient();
  const form = useForm({
    schema: passwordChange,
    initial: { currentPassword: "", newPassword: "" },
    send: (input) => accounts.changePassword.mutate(input),
    afterwards: "clear",
  });
  return (
    <Form form={form} verb="Change password">
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <TextField label="Current password" name="currentPassword" type="password" autoComplete="current-password" />
      <NewPasswordField label="New password" name="newPassword" />
      {form.isSaved && <Notice tone="good">Your password is changed, and your other browsers are signed out.</Notice>}
    </Form>
  );
}
