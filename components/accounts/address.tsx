"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { usePageApi } from "@/components/api/use-page-api";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

const CONFIRMED = <Notice tone="good">Your address is confirmed.</Notice>;

export function AddressState({ isConfirmed }: { isConfirmed: boolean }): ReactNode {
  const { accounts } = useTRPCClient();
  const send = useMutation({ mutationFn: () => accounts.address.mailLink.mutate() });
  if (isConfirmed) return CONFIRMED;
  return (
    <>
      <Notice>{send.isSuccess ? "The link is on its way." : "Your address is not confirmed yet."}</Notice>
      <Button variant="secondary" className="self-start" busy={send.isPending} onClick={() => send.mutate()}>
        Mail me a link
      </Button>
      <FailureNotice error={send.error} />
    </>
  );
}

export function ConfirmAddress({ token, isConfirmed }: { token: string; isConfirmed: boolean }): ReactNode {
  const { accounts } = usePageApi();
  const confirm = useMutation({ mutationFn: () => accounts.address.confirm.mutate({ token }) });
  if (isConfirmed) return CONFIRMED;
  return (
    <div className="flex flex-col gap-4">
      <Button busy={confirm.isPending} onClick={() => confirm.mutate()}>
        Confirm this address
      </Button>
      <FailureNotice error={confirm.error} />
    </div>
  );
}
