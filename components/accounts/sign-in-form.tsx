"use client";

import type { ReactNode } from "react";
import { z } from "zod";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Link } from "@/components/ui/link";
import { pageOn } from "@/server/accounts/return-path";
import { leaveFor, signInWithPassword } from "./auth-client";
import { describeProblem, SignInProblem } from "./sign-in-problem";

/** `problem` is why an earlier attempt, through a provider, came back here. */
export function SignInForm({ next, problem }: { next: string; problem: string | undefined }): ReactNode {
  const form = useForm({
    schema: z.object({ email: z.string(), password: z.string() }),
    initial: { email: "", password: "" },
    send: ({ email, password }) => signInWithPassword(email, password),
    onSaved: () => leaveFor(next),
    explain: (error) => ({ message: describeProblem((error as Error).message) }),
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form} verb="Sign in" wide>
      <TextField label="E-mail" name="email" type="email" autoComplete="username" />
      <TextField label="Password" name="password" type="password" autoComplete="current-password" />
      <Link
        href={pageOn("/forgot-password", next)}
        className="text-muted -mt-2 self-end text-sm underline underline-offset-4"
      >
        Forgot your password?
      </Link>
      {!form.failure && !form.isBusy && <SignInProblem reason={problem} />}
    </Form>
  );
}
