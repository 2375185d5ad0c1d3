import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Tokens } from "@/components/organizations/tokens";
import { serverCaller } from "@/server/web/server-caller";
import { requireOrganization, type OrganizationPageProps } from "../../load-dashboard";

export const metadata: Metadata = { title: "Tokens" };

export default async function TokensPage(props: OrganizationPageProps): Promise<ReactNode> {
  const organization = await requireOrganization(props, "/tokens");
  const api = await serverCaller();
  const tokens = await api.organizations.tokens.list({ organizationId: organization.organizationId });
  return <Tokens organization={organization} tokens={tokens} />;
}
