import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Invitations } from "@/components/organizations/invitations";
import { Members } from "@/components/organizations/members";
import { isAtLeast } from "@/server/accounts/organizations/roles";
import { serverCaller } from "@/server/web/server-caller";
import { requireOrganization, type OrganizationPageProps } from "../../load-dashboard";

export const metadata: Metadata = { title: "Members" };

export default async function MembersPage(props: OrganizationPageProps): Promise<ReactNode> {
  const organization = await requireOrganization(props, "/members");
  const { organizationId, role } = organization;
  const { accounts, organizations } = await serverCaller();
  const [{ canMail }, members, invitations] = await Promise.all([
    accounts.terms({}),
    organizations.members.list({ organizationId }),
    isAtLeast(role, "admin") ? organizations.invitations.list({ organizationId }) : null,
  ]);
  return (
    <>
      <Members organization={organization} members={members} />
      {invitations && <Invitations organization={organization} invitations={invitations} canMail={canMail} />}
    </>
  );
}
