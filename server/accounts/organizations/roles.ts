// Pages import this file too, so it imports nothing.

/** From least to most. Each role may do all that the one before it may. */
export const ROLES = ["member", "admin", "owner"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = ["msg:read", "msg:write", "msg:manage", "msg:claim"] as const;
export type Scope = (typeof SCOPES)[number];

/** Admins manage every room of the organization, and a member those that they made or claimed. */
export function roleToManage({ makerId }: { makerId: string | null }, userId: string): Role {
  return makerId === userId ? "member" : "admin";
}

export function isAtLeast(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

/** Whether someone may invite people to a role and remove those who have it, or see and revoke their tokens. */
export function mayManage(manager: Role, role: Role): boolean {
  return isAtLeast(manager, managerOf(role));
}

export function managerOf(role: Role): Role {
  return role === "member" ? "admin" : "owner";
}

export function rolesManagedBy(manager: Role): Role[] {
  return ROLES.filter((role) => mayManage(manager, role));
}
