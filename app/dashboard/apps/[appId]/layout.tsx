import type { ReactNode } from "react";
import { AppHeader } from "@/components/apps/app-header";
import { DashboardHeader } from "@/components/dashboard/dashboard-header";
import { loadOrganizations } from "../../load-dashboard";
import { loadApp, type AppPageProps } from "./load-app";

type LayoutProps = AppPageProps & { children: ReactNode };

export default async function AppLayout({ params, children }: LayoutProps): Promise<ReactNode> {
  const { app } = await loadApp((await params).appId);
  const organizations = (await loadOrganizations()) ?? [];
  return (
    <>
      {" "}
      <DashboardHeader organizations={organizations} organizationId={app.organizationId} section="/apps" />
      <AppHeader app={app} />
      {children}
    </>
  );
}
