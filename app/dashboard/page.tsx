import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { PlainHeader } from "@/components/dashboard/dashboard-header";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { loadOrganizations, redirectToCurrent } from "./load-dashboard";
import { OwnRooms } from "./own-rooms";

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

export default async function DashboardPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const organizations = await loadOrganizations();
  if (organizations?.length) return redirectToCurrent("", await searchParams);
  return (
    <>
      <PlainHeader />
      <OwnRooms>
        <NoOrganization signedIn={organizations !== null} />
      </OwnRooms>
    </>
  );
}
