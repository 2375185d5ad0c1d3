"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useRouter, useSelectedLayoutSegment } from "next/navigation";
import { useEffect, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { usePageApi } from "@/components/api/use-page-api";
import { ROLE_WORDING } from "@/components/organizations/role-wording";
import { Badge } from "@/components/ui/badge";
import { LinkTabs } from "@/components/ui/tab-strip";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { isAtLeast } from "@/server/accounts/organizations/roles";
import { OrganizationSwitcher } from "./organization-switcher";
import { dashboardPath, SECTIONS } from "./sections";

/** Next keeps a layout across navigation, so this refreshes it when the organizations were changed in another tab. */
function useRefreshWhenChanged(shown: MyOrganization[]): void {
  const api = useTRPCClient();
  const router = useRouter();
  const { data } = useQuery({
    queryKey: ["my-organizations", shown],
    queryFn: () => api.organizations.mine.query(),
    initialData: shown,
    enabled: shown.length > 0,
    gcTime: 0,
  });
  const isBehind = JSON.stringify(data) !== JSON.stringify(shown);
  useEffect(() => {
    if (isBehind) router.refresh();
  }, [isBehind, router]);
}

function Navigation({ organization, section }: { organization: MyOrganization; section: string }): ReactNode {
  const { organizationId, role } = organization;
  const allowed = SECTIONS.filter(({ least }) => isAtLeast(role, least));
  const links = Object.fromEntries(allowed.map(({ path, label }) => [dashboardPath(organizationId, path), label]));
  return <LinkTabs label="Dashboard" links={links} chosen={dashboardPath(organizationId, section)} />;
}

function RoomsGoElsewhere({ organizationId, to }: { organizationId: string; to: string }): ReactNode {
  const { organizations } = usePageApi();
  const choose = useMutation({ mutationFn: () => organizations.choose.mutate({ organizationId }) });
  return (
    <>
      <p className="text-muted pt-3 text-sm wrap-anywhere">
        The rooms that you open go to <bdi className="text-ink font-medium">{to}</bdi>.{" "}
        <button type="button" className="link" onClick={() => choose.mutate()}>
          Send them here instead
        </button>
      </p>
      <FailureNotice error={choose.error} className="mt-2" />
    </>
  );
}

const TITLE = "min-w-0 truncate font-serif text-2xl/snug tracking-tight sm:text-[2rem]/snug";

/** The header of the dashboard's pages that belong to no organization. */
export function PlainHeader(): ReactNode {
  return (
    <div className="pt-3 sm:pt-6">
      <h1 className={`${TITLE} pb-2.5 sm:pb-3`}>Dashboard</h1>
      <div className="double-rule" />
    </div>
  );
}

interface DashboardHeaderProps {
  organizations: MyOrganization[];
  /** The organization on screen. */
  organizationId: string;
  /** The section to mark as current, where the address does not name it. */
  section?: string;
}

export function DashboardHeader({ organizations, organizationId, section }: DashboardHeaderProps): ReactNode {
  useRefreshWhenChanged(organizations);
  const segment = useSelectedLayoutSegment();
  const [current] = organizations;
  const shown = organizations.find((each) => each.organizationId === organizationId);
  if (!shown || !current) return null;
  return (
    <div className="pt-3 sm:pt-6">
      <p className="eyebrow">Dashboard</p>
      <div className="flex items-center gap-3 pb-2.5 sm:pb-3">
        <h1 dir="auto" title={shown.name} className={TITLE}>
          {shown.name}
        </h1>
        <Badge className="me-auto">{ROLE_WORDING[shown.role].label}</Badge>
        <OrganizationSwitcher organizations={organizations} shownId={organizationId} />
      </div>
      <div className="double-rule" />
      <Navigation organization={shown} section={section ?? (segment ? `/${segment}` : "")} />
      {shown !== current && <RoomsGoElsewhere organizationId={organizationId} to={current.name} />}
    </div>
  );
}
