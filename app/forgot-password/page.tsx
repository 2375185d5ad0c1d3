import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { AskForResetForm, KeepWayBack } from "@/components/accounts/reset-forms";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { pageOn, returnPathOf } from "@/server/accounts/return-path";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Forgotten password", robots: { index: false } };

export default async function ForgotPasswordPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const { next } = returnPathOf(await searchParams);
  const { canMail, operatorContact, passwordLogin } = await (await serverCaller()).accounts.terms({});
  if (!passwordLogin) redirect(pageOn("/sign-in", next));
  const operator = operatorContact ? (
    <bdi className="text-ink font-medium">{operatorContact}</bdi>
  ) : (
    "whoever runs this server"
  );
  return (
    <SignInFrame
      title="Forgot your password?"
      lead={canMail ? "Get a link that sets a new one." : "This server sends no e-mail."}
      other={{ question: "Remember it?", answer: "Sign in", href: pageOn("/sign-in", next) }}
    >
      <KeepWayBack next={next} />
      {canMail ? (
        <>
          <AskForResetForm next={next} />
          <p className="text-muted mt-4 text-sm wrap-anywhere">If no mail comes, ask {operator} for a reset link.</p>
        </>
      ) : (
        <p className="text-sm/6 wrap-anywhere">
          Ask {operator} for a reset link, and tell them the address that you sign in with. They make it at{" "}
          <code>/admin</code>, or with <code>parlour admin reset-link</code>.
        </p>
      )}
    </SignInFrame>
  );
}
