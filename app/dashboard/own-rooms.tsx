import type { ReactNode } from "react";
import { MySeats } from "@/components/dashboard/my-seats";
import { RoomEntry } from "@/components/room/room-entry";
import { ButtonLink } from "@/components/ui/link";
import { serverCaller } from "@/server/web/server-caller";
import { loadOrganizations } from "./load-dashboard";

/** Shows the visitor's own seats above `children`, and the unclaimed rooms that this browser made below them. */
export async function OwnRooms({ children }: { children: ReactNode }): Promise<ReactNode> {
  const api = await serverCaller();
  const [organizations, guest] = await Promise.all([loadOrganizations(), api.claims.guestRooms()]);
  const seats = organizations ? await api.seats.mine() : [];
  return (
    <>
      {seats.length > 0 && <MySeats seats={seats} />}
      {children}
      {guest.rooms.length > 0 && (
        <section className="mt-10">
          <h2 className="border-b pb-2 font-serif text-2xl tracking-tight">Made in this browser</h2>
          <ul aria-label="Rooms made in this browser">
            {guest.rooms.map((room) => (
              <RoomEntry key={room.roomId} room={room}>
                <ButtonLink href={`/${room.roomId}/claim`} variant="secondary" size="sm" className="relative mt-2.5">
                  Claim for my organization
                </ButtonLink>
              </RoomEntry>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
