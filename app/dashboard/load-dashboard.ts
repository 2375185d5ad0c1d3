import { redirect } from "next/navigation";
import { cache } from "react";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { serverCaller } from "@/server/web/server-caller";

/** The visitor's organizations, the current one first. Null for a guest. */
export const loadOrganizations = cache(async (): Promise<MyOrganization[] | null> => {
  const api = await serverCaller();
  return (await api.accounts.me()) && api.organizations.mine();
});

/** Sends a guest to sign in, and back to `path` afterwards. */
export async function requireOrganizations(path: string): Promise<MyOrganization[]> {
  return (await loadOrganizations()) ?? redirect(`/sign-in?next=${encodeURIComponent(path)}`);
}

/** The current organization. A person with none is sent to make one, and back to `path` afterwards. */
export async function requireOrganization(path: string): Promise<MyOrganization> {
  return (await requireOrganizations(path))[0] ?? redirect(`/dashboard/new?next=${encodeURIComponent(path)}`);
}
