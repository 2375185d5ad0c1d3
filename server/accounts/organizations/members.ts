import type { Transaction } from "../../platform/database/database";
import { Refusal } from "../../platform/refusal";
import type { Account } from "../authenticate";
import { changeOrganization, type SignedIn } from "./change-organization";
import type { MemberRef, RoleInput } from "./organization.inputs";
import type { MemberView } from "./organization.types";
import { requireAtLeast, requireRole } from "./permissions";
import { managerOf, rolesManagedBy, type Role } from "./roles";

/** Owners first, then in the order of joining. */
export async function listMembers({ services, account }: SignedIn, organizationId: string): Promise<MemberView[]> {
  requireRole(account, organizationId, "member");
  const memberships = await services.db.prisma.membership.findMany({
    where: { organizationId },
    orderBy: [{ role: "desc" }, { joinedAt: "asc" }],
    include: { user: { select: { name: true, email: true } } },
  });
  return memberships.map(({ userId, user, role, joinedAt }) => ({
    userId,
    ...user,
    role,
    joinedAt: joinedAt.toISOString(),
    isYou: userId === account.userId,
  }));
}

/** `label` names the person in the audit log. */
async function findMember(tx: Transaction, where: MemberRef): Promise<{ role: Role; label: string }> {
  const found = await tx.membership.findFirst({ where, include: { user: { select: { name: true, email: true } } } });
  if (!found) throw new Refusal("member_not_found", "This person is not a member of the organization.");
  return { role: found.role, label: `${found.user.name} (${found.user.email})` };
}

async function requireAnotherOwner(tx: Transaction, { organizationId, userId }: MemberRef): Promise<void> {
  const others = await tx.membership.count({ where: { organizationId, role: "owner", userId: { not: userId } } });
  if (others === 0) throw new Refusal("last_owner", "The organization would be left without an owner.");
}

/** Refuses unless `account` may remove the member. Returns the remover's role and the member's name for the log. */
export async function checkRemoval(
  db: Transaction,
  account: Account,
  member: MemberRef,
  role = requireRole(account, member.organizationId, member.userId === account.userId ? "member" : "admin"),
): Promise<{ role: Role; label: string }> {
  const found = await findMember(db, member);
  if (member.userId !== account.userId) requireAtLeast(role, managerOf(found.role));
  if (found.role === "owner") await requireAnotherOwner(db, member);
  return { role, label: found.label };
}

/** Removing oneself is leaving. The person's tokens and invitations go with the membership. */
export function removeMember(context: SignedIn, member: MemberRef): Promise<void> {
  const { organizationId, userId } = member;
  const isLeaving = userId === context.account.userId;
  const request = { organizationId, least: isLeaving ? "member" : "admin", affectedUserId: userId } as const;
  return changeOrganization(context, request, async ({ tx, role, audit }) => {
    const { label } = await checkRemoval(tx, context.account, member, role);
    await tx.membership.deleteMany({ where: member });
    await (isLeaving ? audit("member.left") : audit("member.removed", label));
  });
}

/** Only an owner may change roles, because every change adds or removes an admin or an owner. */
export function setRole(context: SignedIn, { role, ...member }: RoleInput): Promise<void> {
  const { organizationId, userId } = member;
  return changeOrganization(
    context,
    { organizationId, least: "owner", affectedUserId: userId },
    async ({ tx, audit }) => {
      const found = await findMember(tx, member);
      if (found.role === role) return;
      if (found.role === "owner") await requireAnotherOwner(tx, member);
      await tx.membership.updateMany({ where: member, data: { role } });
      // An invitation is deleted if its inviter may no longer grant its role.
      await tx.invitation.deleteMany({
        where: { organizationId, inviterId: userId, role: { notIn: rolesManagedBy(role) } },
      });
      await audit("member.role_changed", `${found.label} from ${found.role} to ${role}`);
    },
  );
}
