// Pages import this file too, so it imports nothing.

/** From least to most. Each role may do all that the one before it may. */
export const ROLES = ["member", "admin", "owner"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = ["msg:read", "msg:write", "msg:manage", "msg:claim"] as const;
export type Scope = (typeof SCOPES)[number];

/** A token's scope works only while its holder has this role. */
export const ROLE_FOR: Record<Scope, Role> = {
  "msg:read": "member",
  "msg:write": "member",
  "msg:claim": "member",
  "msg:manage": "admin",
};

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
