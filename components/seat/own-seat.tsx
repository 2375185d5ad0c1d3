"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { createApi } from "@/components/api/trpc";
import { keepUnlockToken, unlockTokenOf } from "@/components/api/unlock-tokens";
import { titleOf } from "@/components/room/room-title";
import { RoomScreen, useScreen } from "@/components/screen/room-screen";
import type { Shown } from "@/components/screen/screen-reducer";
import { seatPath } from "./seat-address";
import { SeatEnded } from "./seat-ended";
import { attentionOf } from "./seat-state";
import { SeatTab } from "./seat-tab";
import { SeatView } from "./seat-view";
import { TakeLinkCard } from "./take-link";
import { useHeldSeats } from "./use-held-seats";
import { useTakeLink } from "./use-take-link";
import { useFraming } from "@/components/framing/framing";
import { useTellParent } from "@/components/framing/use-tell-parent";

interface OwnSeatProps {
  seatKey: string;
  initial: Shown;
  isSignedIn: boolean;
}

interface SeatPanelsProps extends Omit<OwnSeatProps, "initial"> {
  swap: ReturnType<typeof useTakeLink>["swap"];
  onMoving: () => void;
}

function SeatPanels({ seatKey, isSignedIn, swap, onMoving }: SeatPanelsProps): ReactNode {
  const { room, seats } = useScreen();
  const state = seats?.[0];
  if (!state) throw new Error("A seat's page was sent no seat.");
  const { seat, linkIsAgents } = state;
  const { roomId } = room;
  const roomName = titleOf(room);
  const { hold } = useHeldSeats();
  const router = useRouter();
  const isFramed = useFraming() !== null;
  const attention = attentionOf({ ...state, room });
  useTellParent(attention ?? "talking", state.document?.version);

  const holdBy = (key: string): void =>
    hold({ seatId: seat.participantId, seatKey: key, name: seat.displayName, roomId, roomName });

  const remember = useEffectEvent(() => {
    holdBy(seatKey);
    // If it fails, the lobby still has the seat, and the next visit tries again.
    // An account would lock the seat, and a frame gets no cookie to unlock it with.
    if (isSignedIn && !isFramed && seat.active && !linkIsAgents)
      createApi(seatKey)
        .seats.keep.mutate({ roomId })
        .catch(() => null);
  });
  useEffect(() => remember(), []);

  function moveTo(key: string): void {
    const unlockToken = unlockTokenOf(seatKey);
    if (unlockToken) keepUnlockToken(key, unlockToken);
    onMoving();
    holdBy(key);
    router.replace(seatPath(key));
  }

  return (
    <div className="page-width pb-16">
      <SeatTab roomName={roomName} attention={attention} />
      <SeatView seatKey={seatKey} state={state} onLinkReplaced={moveTo}>
        {linkIsAgents && <TakeLinkCard swap={swap} />}
      </SeatView>
    </div>
  );
}

/** The page at a seat's link. It shows the seat in the tab's title, and remembers it in this browser. */
export function OwnSeat({ initial, ...props }: OwnSeatProps): ReactNode {
  const { seatKey } = props;
  const { swap } = useTakeLink(seatKey);
  const [isMoving, setMoving] = useState(false);
  // Getting a new link ends the old one, a moment before the page moves to the new one.
  const awaitsNewLink = isMoving || swap.isPending || swap.isSuccess;
  return (
    <RoomScreen
      role={{ kind: "seat", seatKey }}
      initial={initial}
      whenGone={(failure) => (awaitsNewLink ? null : <SeatEnded seatKey={seatKey} failure={failure} />)}
    >
      <SeatPanels {...props} swap={swap} onMoving={() => setMoving(true)} />
    </RoomScreen>
  );
}
