"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { failureOf } from "@/components/api/failure";
import { createApi } from "@/components/api/trpc";
import { useSeatCopy } from "@/components/copies/use-seat-copy";
import { meansSeatGone } from "@/components/seat/seat-gone";
import { SeatEntry, SeatList } from "@/components/seat/seat-list";
import { attentionOf, badgeFor } from "@/components/seat/seat-state";
import { useHeldSeats, type HeldSeat } from "@/components/seat/use-held-seats";
import { Button } from "@/components/ui/button";
import { LocalTime } from "@/components/ui/time";
import { useOpenedRooms } from "./use-opened-rooms";

const FIRST_SHOWN = 4;
const REFRESH_MS = 15_000;
/** Past every line of the corner, since a list shows none. */
const END = 2 ** 31 - 1;

function HeldSeatEntry({ seat, onForget }: { seat: HeldSeat; onForget: () => void }): ReactNode {
  const { seatKey, name, roomName, manageUrl } = seat;
  const { data, error } = useQuery({
    queryKey: ["held-seat", seatKey],
    queryFn: () => createApi(seatKey).seats.open.query({ cornerSince: END }),
    refetchInterval: ({ state }) => !meansSeatGone(failureOf(state.error).reason) && REFRESH_MS,
  });
  const { reason } = failureOf(error);
  const [isGone, isTaken] = [meansSeatGone(reason), reason === "seat_link_taken"];
  const { data: copy } = useSeatCopy(seatKey, isGone && !isTaken);
  // Forgetting a seat loses its key, which may be the only way to a copy or to a new link.
  const isDeadEnd = isTaken ? !seat.swapKey : copy === null;
  const isErased = reason === "room_expired" || reason === "room_deleted";
  const page = isGone ? undefined : data;
  return (
    <SeatEntry {...{ seatKey, name, roomName }} room={page?.room} badge={page && badgeFor(attentionOf(page))}>
      {isTaken && (seat.swapKey ? " · Open it to get your new link" : " · Its link was swapped for a new one")}
      {copy === null && " · Its link no longer works"}
      {copy && (
        <>
          {" · Your copy of the agreement is kept until "}
          <LocalTime value={copy.keptUntil} format="day" />
        </>
      )}
      {manageUrl && !isErased && (
        <>
          {" · "}
          <a href={manageUrl} className="link relative">
            Manage
          </a>
        </>
      )}
      {(isDeadEnd || page?.room.status === "closed") && (
        <>
          {" · "}
          <button type="button" onClick={onForget} className="link relative">
            Forget it
          </button>
        </>
      )}
    </SeatEntry>
  );
}

/** The seats whose pages this browser has opened. */
export function HeldSeats(): ReactNode {
  const { seats, forget } = useHeldSeats();
  const openedRooms = useOpenedRooms();
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (seats.length === 0) return null;
  return (
    <div className="mt-8 max-w-xl">
      <SeatList>
        {seats.slice(0, shown).map((seat) => (
          <HeldSeatEntry
            key={seat.seatId}
            seat={seat}
            onForget={() => {
              forget(seat.seatId);
              if (seat.manageUrl) openedRooms.forget(seat.roomId);
            }}
          />
        ))}
      </SeatList>
      {seats.length > shown && (
        <Button variant="ghost" size="sm" onClick={() => setShown(shown * 2)} className="mt-2">
          Show more
        </Button>
      )}
    </div>
  );
}
