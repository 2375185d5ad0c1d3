import type { Role } from "@/server/accounts/organizations/roles";

/** `may` completes "… can". */
export const ROLE_WORDING: Record<Role, { label: string; one: string; may: string }> = {
  member: {
    label: "Member",
    one: "a member",
    may: "read the organization’s rooms, post in them, and manage those that they make",
  },
  admin: { label: "Admin", one: "an admin", may: "read, post and claim, and manage rooms and members" },
  owner: { label: "Owner", one: "an owner", may: "manage rooms, members, admins, owners and the organization itself" },
};
