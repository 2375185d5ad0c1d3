import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DefaultRetention } from "@/components/organizations/default-retention";
import { LeaveOrDelete } from "@/components/organizations/leave-or-delete";
import { OrganizationName } from "@/components/organizations/organization-name";
import { serverCaller } from "@/server/web/server-caller";
import { requireOrganization } from "../load-dashboard";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  const organization = await requireOrganization("/dashboard/settings");
  const api = await serverCaller();
  const members = await api.organizations.members.list({ organizationId: organization.organizationId });
  const me = members.find(({ isYou }) => isYou);
  return (
    <>
      <OrganizationName organization={organization} />
      <DefaultRetention organization={organization} />
      {me && <LeaveOrDelete organization={organization} userId={me.userId} />}
    </>
  );
}
