import type { ReactNode } from "react";
import { meansGone, RoomGone } from "@/components/room/room-gone";
import { DeadEnd } from "@/components/site/dead-end";

export function meansSeatGone(reason: string | undefined): reason is string {
  return reason === "seat_not_found" || reason === "access_revoked" || meansGone(reason);
}

export function SeatGone({ reason }: { reason?: string }): ReactNode {
  // In a members-only room, a key that has ended is told no more than a stranger is.
  if (meansGone(reason) && reason !== "members_only") return <RoomGone reason={reason} />;
  return (
    <DeadEnd title="This link opens no seat">
      Check that the whole link was copied. It may also have been replaced by a new one, or its room is gone. The lobby
      lists the seats that this browser has opened.
    </DeadEnd>
  );
}
