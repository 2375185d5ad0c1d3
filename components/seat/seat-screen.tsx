"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { createApi } from "@/components/api/trpc";
import { titleOf } from "@/components/room/room-title";
import type { SeatPage } from "@/server/seats/seat.types";
import { seatPath } from "./seat-address";
import { SeatEnded } from "./seat-ended";
import { attentionOf } from "./seat-state";
import { SeatTab } from "./seat-tab";
import { SeatView } from "./seat-view";
import { TakeLinkCard } from "./take-link";
import { useHeldSeats } from "./use-held-seats";
import { useSeatPage } from "./use-seat-page";
import { useTakeLink } from "./use-take-link";

interface SeatScreenProps {
  seatKey: string;
  initial: SeatPage;
  isSignedIn: boolean;
}

/** A seat that has the tab to itself: it is followed, shown in the title, and remembered. */
export function SeatScreen({ seatKey, initial, isSignedIn }: SeatScreenProps): ReactNode {
  const { page, isReconnecting, ending } = useSeatPage(seatKey, initial);
  const { room, seat } = page;
  const { roomId } = room;
  const roomName = titleOf(room);
  const { hold } = useHeldSeats();
  const { swap } = useTakeLink(seatKey);
  const router = useRouter();
  const [isMoving, setMoving] = useState(false);

  const holdBy = (key: string): void =>
    hold({ seatId: seat.participantId, seatKey: key, name: seat.displayName, roomId, roomName });

  const remember = useEffectEvent(() => {
    holdBy(seatKey);
    // If it fails, the lobby still has the seat, and the next visit tries again.
    if (isSignedIn && seat.active && !page.linkIsAgents)
      createApi(seatKey)
        .seats.keep.mutate({ roomId })
        .catch(() => null);
  });
  useEffect(() => remember(), []);

  function moveTo(key: string): void {
    setMoving(true);
    holdBy(key);
    router.replace(seatPath(key));
  }

  const awaitsNewLink = isMoving || swap.isPending || swap.isSuccess;
  if (ending && !awaitsNewLink) return <SeatEnded seatKey={seatKey} failure={ending} />;
  return (
    <div className="page-width pb-16">
      <SeatTab roomName={roomName} attention={attentionOf(page)} />
      <SeatView {...{ seatKey, page, isReconnecting }} onLinkReplaced={moveTo}>
        {page.linkIsAgents && <TakeLinkCard swap={swap} />}
      </SeatView>
    </div>
  );
}
