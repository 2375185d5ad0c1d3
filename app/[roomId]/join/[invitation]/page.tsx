import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { InvitedSeat } from "@/components/seat/invited-seat";
import { WaysBack } from "@/components/seat/ways-back";
import { DeadEnd } from "@/components/site/dead-end";
import { refusalOf, serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Invitation", robots: { index: false, follow: false } };

/** Reading it changes nothing, since mail scanners and chat previews open links too. */
export default async function SeatInvitationPage({ params }: RouteProps<"roomId" | "invitation">): Promise<ReactNode> {
  const link = await params;
  const { owner } = await serverCaller();
  const offer = await owner.invitations.offer(link).catch((error: unknown) => {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    return refusal.message;
  });
  if (typeof offer !== "string") return <InvitedSeat offer={offer} invitation={link.invitation} />;
  return (
    <DeadEnd title="This invitation gives no seat" details={<WaysBack />}>
      {offer} If you have used it, the seat is taken, and you can go back to it:
    </DeadEnd>
  );
}
