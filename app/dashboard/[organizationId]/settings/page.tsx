import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LeaveOrDelete } from "@/components/organizations/leave-or-delete";
import { OrganizationName } from "@/components/organizations/organization-name";
import { ProvedDomain } from "@/components/organizations/proved-domain";
import { RoomDefaults } from "@/components/organizations/room-defaults";
import { serverCaller } from "@/server/web/server-caller";
import { requireOrganization, type OrganizationPageProps } from "../../load-dashboard";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage(props: OrganizationPageProps): Promise<ReactNode> {
  const organization = await requireOrganization(props, "/settings");
  const api = await serverCaller();
  const ref = { organizationId: organization.organizationId };
  const [members, proof] = await Promise.all([api.organizations.members.list(ref), api.domains.get(ref)]);
  const me = members.find(({ isYou }) => isYou);
  return (
    <>
      <OrganizationName organization={organization} />
      <ProvedDomain organization={organization} proof={proof} />
      <RoomDefaults organization={organization} />
      {me && <LeaveOrDelete organization={organization} userId={me.userId} />}
    </>
  );
}
