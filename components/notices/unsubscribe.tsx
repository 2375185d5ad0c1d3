"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { DeadEnd } from "@/components/site/dead-end";
import { Button } from "@/components/ui/button";

export function Unsubscribe({ token }: { token: string }): ReactNode {
  const stop = useMutation(useTRPC().notices.unsubscribe.mutationOptions());
  if (stop.isSuccess) return <DeadEnd title="You are unsubscribed">No more mail about this room will come.</DeadEnd>;
  const action = (
    <>
      <FailureNotice error={stop.error} className="w-full text-start" />
      <Button busy={stop.isPending} onClick={() => stop.mutate({ token })}>
        Unsubscribe
      </Button>
    </>
  );
  return (
    <DeadEnd title="Stop these mails?" action={action}>
      You get no more mail about this room. If you were sent a code or an invitation that you did not ask for, your
      address gets no other for a month.
    </DeadEnd>
  );
}
