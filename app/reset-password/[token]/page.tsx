import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { ResetForm } from "@/components/accounts/reset-forms";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { ButtonLink } from "@/components/ui/link";
import { localPath, pageOn } from "@/server/accounts/return-path";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "New password", robots: { index: false } };

export default async function ResetPasswordPage({ params, searchParams }: RouteProps<"token">): Promise<ReactNode> {
  const token = (await params).token.slice(0, 128);
  const back = (await searchParams).back?.toString();
  const reset = await (await serverCaller()).accounts.reset.get({ token, back });
  return (
    <SignInFrame
      title={reset ? "Choose a new password" : "This link no longer works"}
      lead={reset ? `For ${reset.email}` : "It has been used, or has expired."}
      other={{ question: "Know your password?", answer: "Sign in", href: pageOn("/sign-in", localPath(reset?.next)) }}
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
