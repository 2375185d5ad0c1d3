import type { ReactNode } from "react";
import { titleOf } from "@/components/room/room-title";
import { keyIn } from "@/components/seat/seat-address";
import { SeatEntry, SeatList } from "@/components/seat/seat-list";
import { badgeFor } from "@/components/seat/seat-state";
import { Disclosure } from "@/components/ui/disclosure";
import type { MySeat } from "@/server/seats/seat.types";

const FIRST_SHOWN = 5;

function entryOf({ seatUrl, name, room, isAsked }: MySeat): ReactNode {
  return (
    <SeatEntry
      key={seatUrl}
      seatKey={keyIn(seatUrl)}
      {...{ name, room }}
      roomName={titleOf(room)}
      badge={badgeFor(isAsked ? "asked" : null)}
    />
  );
}

/** A person's own seats, whichever organization they are in. Those that ask something come first. */
export function MySeats({ seats }: { seats: MySeat[] }): ReactNode {
  const entries = seats.toSorted((a, b) => Number(b.isAsked) - Number(a.isAsked)).map(entryOf);
  return (
    <div className="mt-6 mb-4">
      <SeatList>{entries.slice(0, FIRST_SHOWN)}</SeatList>
      {entries.length > FIRST_SHOWN && (
        <Disclosure summary={`${entries.length - FIRST_SHOWN} more`} className="mt-2">
          <ul>{entries.slice(FIRST_SHOWN)}</ul>
        </Disclosure>
      )}
    </div>
  );
}
