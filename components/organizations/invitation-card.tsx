"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { useEnterDashboard } from "@/components/dashboard/use-enter-dashboard";
import { Logo } from "@/components/site/logo";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ButtonLink } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import type { InvitationOffer } from "@/server/accounts/organizations/organization.types";
import { ROLE_WORDING } from "./role-wording";

interface InvitationCardProps {
  token: string;
  offer: InvitationOffer;
  /** The visitor's address, unless they are a guest. */
  signedInAs: string | undefined;
  isMember: boolean;
}

function SignInLinks({ token }: { token: string }): ReactNode {
  const signUp = new URLSearchParams({ next: "/dashboard", invitation: token });
  const signIn = new URLSearchParams({ next: `/invite/${token}` });
  return (
    <>
      <ButtonLink href={`/sign-up?${signUp.toString()}`}>Sign up to join</ButtonLink>
      <ButtonLink href={`/sign-in?${signIn.toString()}`} variant="secondary">
        I have an account
      </ButtonLink>
    </>
  );
}

export function InvitationCard({ token, offer, signedInAs, isMember }: InvitationCardProps): ReactNode {
  const trpc = useTRPC();
  const enterDashboard = useEnterDashboard();
  const accept = useMutation(trpc.organizations.invitations.accept.mutationOptions({ onSuccess: enterDashboard }));
  const { one, may } = ROLE_WORDING[offer.role];

  return (
    <div className="m-auto w-full max-w-lg px-4 pt-12 pb-24">
      <Card className="flex flex-col items-center text-center wrap-anywhere sm:p-10">
        <Logo className="h-12" />
        <p className="eyebrow mt-6">An invitation to join</p>
        <h1 dir="auto" className="mt-1 font-serif text-4xl tracking-tight text-balance">
          {offer.organizationName}
        </h1>
        <p className="text-muted mt-3 text-pretty">
          {isMember ? (
            "You belong to it already. Your role stays as it is, and the link stays open for someone else."
          ) : (
            <>
              <bdi className="text-ink font-medium">{offer.inviterName}</bdi> invites you as {one}, who can {may}.
            </>
          )}
        </p>
        <FailureNotice error={accept.error} className="mt-5 text-start" />
        <div className="mt-7 flex flex-wrap justify-center gap-3">
          {signedInAs === undefined ? (
            <SignInLinks token={token} />
          ) : (
            <Button busy={accept.isPending || accept.isSuccess} onClick={() => accept.mutate({ token })}>
              {isMember ? "Open its dashboard" : "Accept the invitation"}
            </Button>
          )}
        </div>
        <p className="text-muted mt-5 text-xs text-pretty">
          {signedInAs && `You are signed in as ${signedInAs}. `}
          {!isMember && "Once you join, the rooms that you make while signed in belong to this organization. "}
          The link expires <RelativeTime value={offer.expiresAt} />.
        </p>
      </Card>
    </div>
  );
}
