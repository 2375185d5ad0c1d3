"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { failureOf } from "@/components/api/failure";
import { createApi } from "@/components/api/trpc";
import { meansSeatGone } from "@/components/seat/seat-gone";
import { SeatEntry, SeatList } from "@/components/seat/seat-list";
import { attentionOf, callOf } from "@/components/seat/seat-state";
import { useHeldSeats, type HeldSeat } from "@/components/seat/use-held-seats";
import { Button } from "@/components/ui/button";
import { useOpenedRooms } from "./use-opened-rooms";

const FIRST_SHOWN = 4;
const REFRESH_MS = 15_000;
/** Past every line, since a list shows none. */
const END = 2 ** 31 - 1;

function HeldSeatEntry({ seat, onForget }: { seat: HeldSeat; onForget: () => void }): ReactNode {
  const { seatKey, name, roomName, manageUrl } = seat;
  const { data, error } = useQuery({
    queryKey: ["held-seat", seatKey],
    queryFn: () => createApi(seatKey).seats.open.query({ since: END, cornerSince: END }),
    refetchInterval: ({ state }) => !meansSeatGone(failureOf(state.error).reason) && REFRESH_MS,
  });
  const isGone = meansSeatGone(failureOf(error).reason);
  const page = isGone ? undefined : data;
  return (
    <SeatEntry {...{ seatKey, name, roomName }} room={page?.room} call={page && callOf(attentionOf(page))}>
      {isGone && " · Its link no longer works"}
      {manageUrl && (
        <>
          {" · "}
          <a href={manageUrl} className="link relative">
            Manage
          </a>
        </>
      )}
      {(isGone || page?.room.status === "closed") && (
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
