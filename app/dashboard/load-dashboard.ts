import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { RouteProps } from "@/app/route-props";
import { dashboardPath } from "@/components/dashboard/sections";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import type { Query } from "@/server/accounts/return-path";
import { serverCaller } from "@/server/web/server-caller";

/** The visitor's organizations, or null for a guest. The first is the one that their new rooms go to. */
export const loadOrganizations = cache(async (): Promise<MyOrganization[] | null> => {
  const api = await serverCaller();
  return (await api.accounts.me()) && api.organizations.mine();
});

/** Sends a guest to sign in, and back to `path` afterwards. */
export async function requireOrganizations(path: string): Promise<MyOrganization[]> {
  return (await loadOrganizations()) ?? redirect(`/sign-in?next=${encodeURIComponent(path)}`);
}

export type OrganizationPageProps = RouteProps<"organizationId">;

/** The organization that the address names. */
export async function requireOrganization({ params }: OrganizationPageProps, section = ""): Promise<MyOrganization> {
  const organizationId = (await params).organizationId.toLowerCase();
  const organizations = await requireOrganizations(dashboardPath(organizationId, section));
  return organizations.find((each) => each.organizationId === organizationId) ?? notFound();
}

/** An address that names no organization, such as `/dashboard/tokens`, leads to that section of the current one. */
export async function redirectToCurrent(section: string, query: Query): Promise<never> {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  const rest = pairs.length > 0 ? `${section}?${new URLSearchParams(pairs)}` : section;
  const path = `/dashboard${rest}`;
  const [current] = await requireOrganizations(path);
  redirect(current ? dashboardPath(current.organizationId, rest) : `/dashboard/new?next=${encodeURIComponent(path)}`);
}
