import { Refusal } from "../../platform/refusal";
import type { Account } from "../authenticate";
import { isAtLeast, roleToManage, type Role, type Scope } from "./roles";

export function roleIn(account: Account | null, organizationId: string | null): Role | undefined {
  return account?.memberships.find((membership) => membership.organizationId === organizationId)?.role;
}

export function requireAccount(account: Account | null): Account {
  if (!account) throw new Refusal("account_required", "This call needs an account or an organization's access token.");
  return account;
}

export function requireAtLeast(role: Role, least: Role): void {
  if (!isAtLeast(role, least)) throw new Refusal("role_too_low", `This needs the role ${least}, and yours is ${role}.`);
}

export function requireRole(account: Account, organizationId: string | null, least: Role): Role {
  const role = roleIn(account, organizationId);
  if (!role) throw new Refusal("other_organization", "This does not belong to your organization.");
  requireAtLeast(role, least);
  return role;
}

export function managesRoom(
  account: Account | null,
  room: { organizationId: string | null; makerId: string | null },
): boolean {
  const role = roleIn(account, room.organizationId);
  return account !== null && role !== undefined && isAtLeast(role, roleToManage(room, account.userId));
}

export function hasScope({ credential }: Account, scope: Scope): boolean {
  return credential.kind === "session" || credential.scopes.includes(scope);
}

/** A session has every scope. A token has those that it was given. */
export function requireScope(account: Account, organizationId: string | null, scope: Scope): void {
  requireRole(account, organizationId, "member");
  requireTokenScope(account, scope);
}

export function requireTokenScope(account: Account, scope: Scope): void {
  if (!hasScope(account, scope)) throw new Refusal("missing_scope", `This token lacks the scope ${scope}.`);
}
