import type { ReactNode } from "react";
import { meansGone, RoomGone } from "@/components/room/room-gone";
import { DeadEnd } from "@/components/site/dead-end";
import { ButtonLink } from "@/components/ui/link";
import { SeatTab } from "./seat-tab";

export function meansSeatGone(reason: string | undefined): reason is string {
  return ["seat_not_found", "seat_link_taken", "access_revoked"].includes(reason ?? "") || meansGone(reason);
}

function WhyGone({ reason }: { reason?: string }): ReactNode {
  // A members-only room answers an ended key as it answers a stranger. Signing in would not bring the seat back.
  if (meansGone(reason) && reason !== "members_only") return <RoomGone reason={reason} />;
  return (
    <DeadEnd title="This link opens no seat" action={<ButtonLink href="/find-seat">Find my seat by e-mail</ButtonLink>}>
      Check that the whole link was copied. It may also have been replaced by a new one, or its room is gone. The lobby
      lists the seats that this browser has opened.
    </DeadEnd>
  );
}

/** It draws its own title: once scripts run, Next uses the seat page's metadata even for a 404, and that has none. */
export function SeatGone({ reason }: { reason?: string }): ReactNode {
  return (
    <>
      <SeatTab roomName="No such seat" attention={null} />
      <WhyGone reason={reason} />
    </>
  );
}
