import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { SeatCopy } from "@/components/copies/seat-copy";
import { OwnSeat } from "@/components/seat/own-seat";
import { meansSeatGone } from "@/components/seat/seat-gone";
import { LinkTaken } from "@/components/seat/take-link";
import { refusalOf, serverCaller } from "@/server/web/server-caller";

// The page draws its own title and icon, which change with the seat.
export const metadata: Metadata = { title: null, icons: { icon: [] }, robots: { index: false, follow: false } };

/** What a link shows once it no longer opens its seat. */
async function whatIsLeft(key: string, error: unknown): Promise<ReactNode> {
  const refusal = refusalOf(error);
  if (!meansSeatGone(refusal?.reason)) throw error;
  if (refusal.reason === "seat_link_taken") return <LinkTaken seatKey={key} takenAt={refusal.details.takenAt} />;
  const api = await serverCaller();
  const copy = await api.copies.open({ key }).catch((copyError: unknown) => {
    if (refusalOf(copyError)?.reason === "copy_not_found") notFound();
    throw copyError;
  });
  return <SeatCopy key={key} seatKey={key} copy={copy} />;
}

/** Reading it changes nothing, since mail scanners and chat previews open links too. */
export default async function SeatRoute({ params }: { params: Promise<{ key: string }> }): Promise<ReactNode> {
  const { key } = await params;
  const api = await serverCaller();
  const isSignedIn = (await api.accounts.me()) !== null;
  return api.screen.read({ as: "seat", key }).then(
    ({ state, lines }) => <OwnSeat key={key} seatKey={key} initial={{ ...state, lines }} isSignedIn={isSignedIn} />,
    (error: unknown) => whatIsLeft(key, error),
  );
}
