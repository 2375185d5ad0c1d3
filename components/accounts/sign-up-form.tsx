"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { problemWith } from "@/components/api/failure";
import { FormFailure } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { afterSignUp, pageOn, type ReturnPath } from "@/server/accounts/return-path";
import { AccountForm, NewPasswordField, TextField } from "./account-form";
import { leaveFor, signInWithPassword } from "./auth-client";

export function SignUpForm({ returnPath }: { returnPath: ReturnPath }): ReactNode {
  const api = useTRPCClient();
  const { mutate, isPending, error } = useMutation({
    async mutationFn(text: (field: string) => string) {
      const [email, password, next] = [text("email"), text("password"), afterSignUp(returnPath)];
      await api.accounts.signUp.mutate({ name: text("name"), email, password, invitation: returnPath.invitation });
      // The account exists by now, so the way on from a failure is the sign-in page.
      await signInWithPassword(email, password).then(
        () => leaveFor(next),
        () => leaveFor(pageOn("/sign-in", next)),
      );
    },
  });
  return (
    <AccountForm verb="Create account" busy={isPending} onSubmit={(text) => mutate(text)}>
      <TextField label="Name" name="name" autoComplete="name" error={problemWith(error, "name")} />
      <TextField label="E-mail" name="email" type="email" autoComplete="username" error={problemWith(error, "email")} />
      <NewPasswordField label="Password" name="password" error={problemWith(error, "password")} />
      <FormFailure error={error} />
    </AccountForm>
  );
}
