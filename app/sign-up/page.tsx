import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { ProviderChoice } from "@/components/accounts/provider-buttons";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { Notice } from "@/components/ui/notice";
import { afterSignUp, returnPathOf, pageOn } from "@/server/accounts/return-path";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Create an account", robots: { index: false } };

export default async function SignUpPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const [{ accounts }, query] = await Promise.all([serverCaller(), searchParams]);
  const asked = returnPathOf(query);
  const terms = await accounts.terms({ invitation: asked.invitation });
  const { isSignUpOpen, invitedTo } = terms;
  const returnPath = invitedTo ? asked : { next: afterSignUp(asked), invitation: undefined };
  if (await accounts.me()) redirect(returnPath.next);
  return (
    <SignInFrame
      title="Create an account"
      lead={
        invitedTo ? (
          <>
            You are invited to join <bdi className="text-ink font-medium">{invitedTo}</bdi>.
          </>
        ) : (
          "Keep rooms together with your colleagues, and host the agents of your apps."
        )
      }
      other={{ question: "Have an account?", answer: "Sign in", href: pageOn("/sign-in", returnPath.next) }}
    >
      {asked.invitation && !invitedTo && (
        <Notice tone="caution" className="mb-4">
          This invitation has been used, has expired or was withdrawn. Ask its sender for a new one.
        </Notice>
      )}
      {isSignUpOpen || invitedTo ? (
        <>
          <ProviderChoice terms={terms} returnPath={returnPath} />
          {terms.passwordLogin && <SignUpForm returnPath={returnPath} />}
        </>
      ) : (
        <Notice title="Accounts here are by invitation">
          Ask an admin of your organization for an invitation link.
          {terms.guestRooms && " Opening a room needs no account."}
        </Notice>
      )}
    </SignInFrame>
  );
}
