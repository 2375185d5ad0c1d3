import type { ReactNode } from "react";
import { AppHeader } from "@/components/apps/app-header";
import { DashboardHeader } from "@/components/dashboard/dashboard-header";
import { loadOrganizations } from "../../load-dashboard";
import { loadApp, type AppPageProps } from "./load-app";

export default async function AppLayout({
  params,
  children,
}: AppPageProps & { children: ReactNode }): Promise<ReactNode> {
  const { app } = await loadApp((await params).appId);
  return (
    <>
      <DashboardHeader
        organizations={(await loadOrganizations()) ?? []}
        organizationId={app.organizationId}
        section="/apps"
      />
      <AppHeader app={app} />
      {children}
    </>
  );
}
