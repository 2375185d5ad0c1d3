import type { Role } from "@/server/accounts/organizations/roles";

/** The dashboard's navigation, with the least role that sees each link. */
export const SECTIONS: { label: string; path: string; least: Role }[] = [
  { label: "Rooms", path: "", least: "member" },
  { label: "Apps", path: "/apps", least: "member" },
  { label: "Members", path: "/members", least: "member" },
  { label: "Tokens", path: "/tokens", least: "member" },
  { label: "Audit log", path: "/audit", least: "admin" },
  { label: "Settings", path: "/settings", least: "member" },
];

export const dashboardPath = (organizationId: string, section = ""): string => `/dashboard/${organizationId}${section}`;
