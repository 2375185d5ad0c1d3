import type { ReactNode } from "react";
import { GuestRooms } from "@/components/claims/guest-rooms";
import { MySeats } from "@/components/dashboard/my-seats";
import { serverCaller } from "@/server/web/server-caller";
import { loadOrganizations } from "./load-dashboard";

/** Around an organization's rooms: the visitor's own seats, and the unclaimed rooms that this browser made. */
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
          <GuestRooms rooms={guest.rooms} />
        </section>
      )}
    </>
  );
}
