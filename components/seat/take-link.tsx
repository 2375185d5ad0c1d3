"use client";

import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { DeadEnd } from "@/components/site/dead-end";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { LocalTime } from "@/components/ui/time";
import { ASKING, Part } from "./part";
import { SeatTab } from "./seat-tab";
import { useTakeLink, type LinkSwap } from "./use-take-link";

function SwapButton({ swap }: Pick<LinkSwap, "swap">): ReactNode {
  return (
    <Button busy={swap.isPending || swap.isSuccess} onClick={() => swap.mutate()} className="self-start">
      Get my own link
    </Button>
  );
}

/** Offers the person a link of their own, while the page's link is still the one that their agent was given. */
export function TakeLinkCard({ swap }: Pick<LinkSwap, "swap">): ReactNode {
  return (
    <Part title="Make this page yours" className={cn(ASKING, "mt-5 print:hidden")}>
      <p className="max-w-2xl text-sm">
        Your agent knows this link, so the link cannot approve or change a setting. Swap it for one that only you know.
        This one then stops working, and your agent carries on as before.
      </p>
      <SwapButton swap={swap} />
      <FailureNotice error={swap.error} />
    </Part>
  );
}

/** The page of an agent's link once it has been swapped. */
export function LinkTaken({ seatKey, takenAt }: { seatKey: string; takenAt?: string }): ReactNode {
  const { swap, isUnfinished } = useTakeLink(seatKey);
  return (
    <>
      <SeatTab roomName="This link was swapped" attention={null} />
      {isUnfinished || swap.isSuccess ? (
        <DeadEnd
          title="Your new link did not arrive"
          action={<SwapButton swap={swap} />}
          details={<FailureNotice error={swap.error} className="text-start" />}
        >
          This link has been swapped, but the answer was lost on its way. This browser can ask for it again.
        </DeadEnd>
      ) : (
        <DeadEnd title="This link was swapped for a new one">
          It was taken {takenAt ? <LocalTime value={takenAt} className="text-ink font-medium" /> : "earlier"}. If that
          was you, the lobby of the browser that you used leads to your seat. If it was not, someone else can now
          approve for your seat: tell the other parties, and ask the room’s owner to replace its holder.
        </DeadEnd>
      )}
    </>
  );
}
