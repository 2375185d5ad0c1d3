import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AskForResetForm } from "@/components/accounts/reset-forms";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Forgotten password", robots: { index: false } };

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  const { canMail, operatorContact, passwordLogin } = await (await serverCaller()).accounts.terms({});
  if (!passwordLogin) redirect("/sign-in");
  const operator = operatorContact ? (
    <bdi className="text-ink font-medium">{operatorContact}</bdi>
  ) : (
    "whoever runs this server"
  );
  return (
    <SignInFrame
      title="Forgot your password?"
      lead={canMail ? "Get a link that sets a new one." : "This server sends no e-mail."}
      other={{ question: "Remember it?", answer: "Sign in", href: "/sign-in" }}
    >
      {canMail ? (
        <>
          <AskForResetForm />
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
