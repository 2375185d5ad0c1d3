import type { ReactNode } from "react";
import { RoomEntry } from "@/components/room/room-entry";
import { ButtonLink } from "@/components/ui/link";
import type { RoomView } from "@/server/room/room.types";

export function GuestRooms({ rooms }: { rooms: RoomView[] }): ReactNode {
  return (
    <ul aria-label="Rooms made in this browser">
      {rooms.map((room) => (
        <RoomEntry key={room.roomId} room={room}>
          <ButtonLink href={`/${room.roomId}/claim`} variant="secondary" size="sm" className="relative mt-2.5">
            Claim for my organization
          </ButtonLink>
        </RoomEntry>
      ))}
    </ul>
  );
}
