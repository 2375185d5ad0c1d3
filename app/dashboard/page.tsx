import type { Metadata } from "next";
import type { ReactNode } from "react";
import { GuestRooms } from "@/components/claims/guest-rooms";
import { MySeats } from "@/components/dashboard/my-seats";
import { OrganizationRooms } from "@/components/organizations/organization-rooms";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { isAtLeast } from "@/server/accounts/organizations/roles";
import { serverCaller } from "@/server/web/server-caller";
import { loadOrganizations } from "./load-dashboard";

export const metadata: Metadata = { title: "Rooms" };

function NoOrganization({ signedIn }: { signedIn: boolean }): ReactNode {
  return (
    <EmptyState
      title="Keep rooms in an organization"
      action={
        <ButtonLink href={signedIn ? "/dashboard/new" : "/sign-in?next=%2Fdashboard"}>
          {signedIn ? "New organization" : "Sign in"}
        </ButtonLink>
      }
    >
      An organization shares its rooms among its members, searches them and decides how long they are kept.
    </EmptyState>
  );
}

export default async function RoomsPage(): Promise<ReactNode> {
  const api = await serverCaller();
  const [organizations, guest] = await Promise.all([loadOrganizations(), api.claims.guestRooms()]);
  const [current] = organizations ?? [];
  const seats = organizations ? await api.seats.mine() : [];
  return (
    <>
      {seats.length > 0 && <MySeats seats={seats} />}
      {current ? (
        <OrganizationRooms
          organizationId={current.organizationId}
          mayManage={isAtLeast(current.role, "admin")}
          initial={await api.dashboard.rooms({ organizationId: current.organizationId })}
        />
      ) : (
        <NoOrganization signedIn={organizations !== null} />
      )}
      {guest.rooms.length > 0 && (
        <section className="mt-10">
          <h2 className="border-b pb-2 font-serif text-2xl tracking-tight">Made in this browser</h2>
          <GuestRooms rooms={guest.rooms} />
        </section>
      )}
    </>
  );
}
