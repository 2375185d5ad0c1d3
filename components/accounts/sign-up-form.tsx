"use client";

import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { signUpInput } from "@/server/accounts/account.inputs";
import { afterSignUp, type ReturnPath } from "@/server/accounts/return-path";
import { signInAndLeaveFor } from "./auth-client";
import { NewPasswordField } from "./new-password-field";

export function SignUpForm({ returnPath }: { returnPath: ReturnPath }): ReactNode {
  const { accounts } = useTRPCClient();
  const form = useForm({
    schema: signUpInput,
    initial: { name: "", email: "", password: "", invitation: returnPath.invitation },
    send: (input) => accounts.signUp.mutate(input).then(() => input),
    onSaved: ({ email, password }) => signInAndLeaveFor(afterSignUp(returnPath), email, password),
  });
  return (
    <Form form={form} verb="Create account" wide>
      <TextField label="Name" name="name" autoComplete="name" />
      <TextField label="E-mail" name="email" type="email" autoComplete="username" />
      <NewPasswordField label="Password" name="password" />
    </Form>
  );
}
