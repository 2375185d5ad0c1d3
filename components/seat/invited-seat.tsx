"use client";

import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { Card } from "@/components/ui/card";
import type { SeatOffer } from "@/server/owner/seat-invitations";
import { SeatForm } from "./take-seat";

export function InvitedSeat({ offer, invitation }: { offer: SeatOffer; invitation: string }): ReactNode {
  const { name, topic } = offer;
  return (
    <div className="mx-auto w-full max-w-lg px-4 pt-12 pb-24">
      <p className="eyebrow">An invitation to a room</p>
      <h1 dir={directionOf(name)} className="mt-1 font-serif text-4xl/tight tracking-tight wrap-anywhere">
        {name}
      </h1>
      {topic && (
        <p dir={directionOf(topic)} className="mt-2 wrap-anywhere whitespace-pre-line">
          {topic}
        </p>
      )}
      <p className="text-muted mt-2 mb-6 text-sm">
        This link gives one seat, once. You need no account: the seat’s own page is your way back in.
      </p>
      <Card>
        <SeatForm room={offer} invitation={invitation} invitedName={offer.invitedName} />
      </Card>
    </div>
  );
}
