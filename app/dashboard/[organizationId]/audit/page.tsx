import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditLog } from "@/components/organizations/audit-log";
import { EmptyState } from "@/components/ui/empty-state";
import { AUDIT_KINDS } from "@/server/accounts/organizations/audit-kinds";
import { isAtLeast } from "@/server/accounts/organizations/roles";
import { serverCaller } from "@/server/web/server-caller";
import { requireOrganization, type OrganizationPageProps } from "../../load-dashboard";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditLogPage(props: OrganizationPageProps): Promise<ReactNode> {
  const { organizationId, role } = await requireOrganization(props, "/audit");
  if (!isAtLeast(role, "admin")) {
    return <EmptyState title="For admins and owners">Ask one of them if you need to know who changed what.</EmptyState>;
  }
  const query = await props.searchParams;
  const kind = AUDIT_KINDS.find((known) => known === String(query.kind).toLowerCase());
  const cursor = /^[1-9]\d{0,8}$/.test(String(query.from)) ? Number(query.from) : undefined;
  const page = await (await serverCaller()).organizations.auditLog({ organizationId, kind, cursor });
  return <AuditLog organizationId={organizationId} page={page} kind={kind} isFirstPage={!cursor} />;
}
