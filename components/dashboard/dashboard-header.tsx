"use client";

import { useQuery } from "@tanstack/react-query";
import { usePathname, useRouter } from "next/navigation";
import { useEffect, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { ROLE_WORDING } from "@/components/organizations/role-wording";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { TAB, TabStrip } from "@/components/ui/tab-strip";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { isAtLeast, type Role } from "@/server/accounts/organizations/roles";
import { OrganizationSwitcher } from "./organization-switcher";
import { SECTIONS } from "./sections";

/** A layout outlives navigation, so on coming back to this tab it catches up with a switch made in another. */
function useCatchUp(shown: MyOrganization[]): void {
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

function Navigation({ role }: { role: Role }): ReactNode {
  const section = usePathname().split("/", 3).join("/");
  return (
    <TabStrip role="navigation" aria-label="Dashboard" chosen={section}>
      {SECTIONS.filter(({ least }) => isAtLeast(role, least)).map(({ label, href }) => (
        <Link key={href} href={href} aria-current={href === section ? "page" : undefined} className={TAB}>
          {label}
        </Link>
      ))}
    </TabStrip>
  );
}

export function DashboardHeader({ organizations }: { organizations: MyOrganization[] }): ReactNode {
  useCatchUp(organizations);
  const [current] = organizations;
  return (
    <div className="pt-3 sm:pt-6">
      {current && <p className="eyebrow">Dashboard</p>}
      <div className="flex items-center gap-3 pb-2.5 sm:pb-3">
        <h1
          dir="auto"
          title={current?.name}
          className="min-w-0 truncate font-serif text-2xl/snug tracking-tight sm:text-[2rem]/snug"
        >
          {current?.name ?? "Dashboard"}
        </h1>
        {current && (
          <>
            <Badge className="me-auto">{ROLE_WORDING[current.role].label}</Badge>
            <OrganizationSwitcher organizations={organizations} />
          </>
        )}
      </div>
      <div className="double-rule" />
      {current && <Navigation role={current.role} />}
    </div>
  );
}
