import Link from "next/link";
import type { ReactNode } from "react";
import { RoomEntry } from "@/components/room/room-entry";
import { buttonClass } from "@/components/ui/button";
import type { RoomView } from "@/server/room/room.types";

export function GuestRooms({ rooms }: { rooms: RoomView[] }): ReactNode {
  return (
    <ul aria-label="Rooms made in this browser">
      {rooms.map((room) => (
        <RoomEntry key={room.roomId} room={room}>
          <Link
            href={`/${room.roomId}/claim`}
            prefetch={false}
            className={buttonClass({ variant: "secondary", size: "sm", className: "relative mt-2.5" })}
          >
            Claim for my organization
          </Link>
        </RoomEntry>
      ))}
    </ul>
  );
}
