import type { Metadata } from "next";
import type { ReactNode } from "react";
import { InvitedSeat } from "@/components/seat/invited-seat";
import { DeadEnd } from "@/components/site/dead-end";
import { refusalOf, serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Invitation", robots: { index: false, follow: false } };

interface InvitationPageProps {
  params: Promise<{ roomId: string; invitation: string }>;
}

/** Reading it changes nothing, since mail scanners and chat previews open links too. */
export default async function SeatInvitationPage({ params }: InvitationPageProps): Promise<ReactNode> {
  const link = await params;
  const { owner } = await serverCaller();
  const offer = await owner.invitations.offer(link).catch((error: unknown) => {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    return refusal.message;
  });
  if (typeof offer !== "string") return <InvitedSeat offer={offer} invitation={link.invitation} />;
  return (
    <DeadEnd title="This invitation gives no seat">
      {offer} If you took the seat in this browser, the lobby leads to it. Otherwise ask whoever invited you.
    </DeadEnd>
  );
}
