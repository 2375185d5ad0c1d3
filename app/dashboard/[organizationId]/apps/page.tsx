import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AppList } from "@/components/apps/app-list";
import { serverCaller } from "@/server/web/server-caller";
import { requireOrganization, type OrganizationPageProps } from "../../load-dashboard";

export const metadata: Metadata = { title: "Apps" };

export default async function AppsPage(props: OrganizationPageProps): Promise<ReactNode> {
  const organization = await requireOrganization(props, "/apps");
  const apps = await (await serverCaller()).apps.list({ organizationId: organization.organizationId });
  return <AppList organization={organization} apps={apps} />;
}
