import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ResetForm } from "@/components/accounts/reset-forms";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { ButtonLink } from "@/components/ui/link";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "New password", robots: { index: false } };

export default async function ResetPasswordPage({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const token = (await params).token.slice(0, 128);
  const reset = await (await serverCaller()).accounts.reset.get({ token });
  return (
    <SignInFrame
      title={reset ? "Choose a new password" : "This link no longer works"}
      lead={reset ? `For ${reset.email}` : "It has been used, or has expired."}
      other={{ question: "Know your password?", answer: "Sign in", href: "/sign-in" }}
    >
      {reset ? (
        <ResetForm token={token} {...reset} />
      ) : (
        <ButtonLink href="/forgot-password" className="w-full">
          Get a new link
        </ButtonLink>
      )}
    </SignInFrame>
  );
}
