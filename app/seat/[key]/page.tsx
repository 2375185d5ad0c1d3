import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { meansSeatGone } from "@/components/seat/seat-gone";
import { SeatScreen } from "@/components/seat/seat-screen";
import { refusalOf, serverCaller } from "@/server/web/server-caller";

// The page draws its own title and icon, which change with the seat.
export const metadata: Metadata = { title: null, icons: { icon: [] }, robots: { index: false, follow: false } };

/** Reading it changes nothing, since mail scanners and chat previews open links too. */
export default async function SeatRoute({ params }: { params: Promise<{ key: string }> }): Promise<ReactNode> {
  const { key } = await params;
  const api = await serverCaller();
  const page = await api.seats.open({ key }).catch((error: unknown) => {
    if (meansSeatGone(refusalOf(error)?.reason)) notFound();
    throw error;
  });
  return <SeatScreen key={key} seatKey={key} initial={page} isSignedIn={(await api.accounts.me()) !== null} />;
}
