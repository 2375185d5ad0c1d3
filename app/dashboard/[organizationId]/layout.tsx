import type { ReactNode } from "react";
import { DashboardHeader } from "@/components/dashboard/dashboard-header";
import { loadOrganizations, type OrganizationPageProps } from "../load-dashboard";

type LayoutProps = Pick<OrganizationPageProps, "params"> & { children: ReactNode };

/** Its pages say what becomes of a guest, and of an address that names none of the visitor's organizations. */
export default async function OrganizationLayout({ params, children }: LayoutProps): Promise<ReactNode> {
  const organizationId = (await params).organizationId.toLowerCase();
  return (
    <>
      <DashboardHeader organizations={(await loadOrganizations()) ?? []} organizationId={organizationId} />
      {children}
    </>
  );
}
