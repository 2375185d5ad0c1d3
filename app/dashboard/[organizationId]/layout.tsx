import type { ReactNode } from "react";
import { DashboardHeader } from "@/components/dashboard/dashboard-header";
import { loadOrganizations, type OrganizationPageProps } from "../load-dashboard";

type LayoutProps = Pick<OrganizationPageProps, "params"> & { children: ReactNode };

/** The layout checks no access. Each page redirects a guest, and answers 404 for someone else's organization. */
export default async function OrganizationLayout({ params, children }: LayoutProps): Promise<ReactNode> {
  const organizationId = (await params).organizationId.toLowerCase();
  return (
    <>
      <DashboardHeader organizations={(await loadOrganizations()) ?? []} organizationId={organizationId} />
      {children}
    </>
  );
}
