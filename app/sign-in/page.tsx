import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { ProviderChoice } from "@/components/accounts/provider-buttons";
import { SignInForm } from "@/components/accounts/sign-in-form";
import { SignInProblem } from "@/components/accounts/sign-in-problem";
import { AFTER_LINKING, returnPathOf, pageOn } from "@/server/accounts/return-path";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Sign in", robots: { index: false } };

export default async function SignInPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const [{ accounts }, query] = await Promise.all([serverCaller(), searchParams]);
  const returnPath = returnPathOf(query);
  const error = query.error?.toString();
  if (await accounts.me()) {
    redirect(
      error && returnPath.next === AFTER_LINKING ? `/account?${new URLSearchParams({ error })}` : returnPath.next,
    );
  }
  const terms = await accounts.terms({});
  return (
    <SignInFrame
      title="Sign in"
      lead="To your organization’s rooms and apps."
      other={{ question: "New here?", answer: "Create an account", href: pageOn("/sign-up", returnPath.next) }}
    >
      <ProviderChoice terms={terms} returnPath={returnPath} />
      {terms.passwordLogin ? <SignInForm next={returnPath.next} problem={error} /> : <SignInProblem reason={error} />}
    </SignInFrame>
  );
}
