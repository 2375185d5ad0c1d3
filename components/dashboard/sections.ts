import type { Role } from "@/server/accounts/organizations/roles";

/** The dashboard's navigation, with the least role that sees each link. */
export const SECTIONS: { label: string; href: string; least: Role }[] = [
  { label: "Rooms", href: "/dashboard", least: "member" },
  { label: "Apps", href: "/dashboard/apps", least: "member" },
  { label: "Members", href: "/dashboard/members", least: "member" },
  { label: "Tokens", href: "/dashboard/tokens", least: "member" },
  { label: "Audit log", href: "/dashboard/audit", least: "admin" },
  { label: "Settings", href: "/dashboard/settings", least: "member" },
];
