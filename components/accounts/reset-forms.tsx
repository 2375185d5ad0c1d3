"use client";

import { useEffect, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Notice } from "@/components/ui/notice";
import { passwordReset, resetRequest } from "@/server/accounts/account.inputs";
import { localPath } from "@/server/accounts/return-path";
import { signInAndLeaveFor } from "./auth-client";
import { NewPasswordField } from "./new-password-field";
import { useWayBack } from "./use-way-back";

export function KeepWayBack({ next }: { next: string }): null {
  const { keep } = useWayBack();
  useEffect(() => keep(next), [keep, next]);
  return null;
}

export function AskForResetForm({ next }: { next: string }): ReactNode {
  const { accounts } = useTRPCClient();
  const form = useForm({
    schema: resetRequest,
    initial: { email: "", next },
    send: (input) => accounts.reset.ask.mutate(input),
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form} verb="Mail me a link" wide>
      <TextField label="E-mail" name="email" type="email" autoComplete="username" />
      {form.isSaved && (
        <Notice tone="good">
          If an account with a password has this address, a link is on its way. It works once, within an hour.
        </Notice>
      )}
    </Form>
  );
}

interface ResetFormProps {
  token: string;
  email: string;
  revokesTokens: boolean;
  /** Where the link says that the person was headed. */
  next?: string;
}

export function ResetForm({ token, email, revokesTokens, next }: ResetFormProps): ReactNode {
  const { wayBack, forget } = useWayBack();
  const { accounts } = useTRPCClient();
  const form = useForm({
    schema: passwordReset,
    initial: { token, newPassword: "" },
    send: (input) => accounts.reset.use.mutate(input).then(() => input),
    onSaved({ newPassword }) {
      forget();
      return signInAndLeaveFor(localPath(next ?? wayBack), email, newPassword);
    },
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form} verb="Set password" wide>
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <NewPasswordField label="New password" name="newPassword" />
      <p className="text-muted text-sm">
        This signs the account out everywhere, and unlinks its providers.
        {revokesTokens && " Its address was never confirmed, so its access tokens end too."}
      </p>
    </Form>
  );
}
