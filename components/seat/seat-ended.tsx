import type { ReactNode } from "react";
import type { Failure } from "@/components/api/failure";
import { FailureNotice } from "@/components/api/failure-notice";
import { SeatCopy } from "@/components/copies/seat-copy";
import { useSeatCopy } from "@/components/copies/use-seat-copy";
import { SeatGone } from "./seat-gone";
import { SeatTab } from "./seat-tab";
import { LinkTaken } from "./take-link";

/** What is left when a seat's link stops opening its room while the page is open. */
export function SeatEnded({ seatKey, failure }: { seatKey: string; failure: Failure }): ReactNode {
  const { reason, takenAt } = failure;
  const isTaken = reason === "seat_link_taken";
  const { data: copy, error } = useSeatCopy(seatKey, !isTaken);
  if (isTaken) return <LinkTaken seatKey={seatKey} takenAt={takenAt} />;
  if (copy) return <SeatCopy seatKey={seatKey} copy={copy} />;
  if (copy === null) return <SeatGone reason={reason} />;
  return (
    <div className="m-auto flex flex-col gap-4 px-6 py-24">
      <SeatTab roomName="Your seat" attention={null} />
      <p className="text-muted">This link no longer opens the room. Looking for your copy of what was agreed…</p>
      <FailureNotice error={error} />
    </div>
  );
}
