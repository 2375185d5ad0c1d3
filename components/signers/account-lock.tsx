import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { Switch } from "@/components/ui/switch";
import type { SeatPage } from "@/server/seats/seat.types";
import { useStanding } from "./use-standing";

/** Opening a seat's link while signed in does not lock the seat, since the link may have been sent only to be read. */
export function AccountLock({ page }: { page: SeatPage }): ReactNode {
  const { room, hasAccountLock } = page;
  const account = useStanding(page).data?.account;
  const set = useMutation(useTRPC().signers.setAccountLock.mutationOptions());
  if (!account && !hasAccountLock) return null;
  return (
    <>
      <Switch
        label={
          hasAccountLock && !account?.locksSeat ? "Lock the seat with an account" : "Lock the seat with my account"
        }
        hint="Its link alone then cannot approve or change anything. A browser that is signed in to the account can."
        checked={set.isPending ? set.variables.locks : hasAccountLock}
        onChange={({ target }) => set.mutate({ roomId: room.roomId, locks: target.checked })}
      />
      <FailureNotice error={set.error} />
    </>
  );
}
