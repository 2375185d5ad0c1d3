import type { Transaction } from "../../platform/database/database";
import { Refusal } from "../../platform/refusal";
import type { SignedIn } from "./change-organization";
import { ORGANIZATION_LIMITS } from "./limits";
import type { MyOrganization } from "./organization.types";
import { requireRole } from "./permissions";
import type { Role } from "./roles";

/** Adds a member, and makes this the organization that they have chosen. */
export async function addMember(
  tx: Transaction,
  membership: { organizationId: string; userId: string; role: Role },
): Promise<void> {
  const { userId } = membership;
  const limit = ORGANIZATION_LIMITS.organizationsPerPerson;
  await tx.$executeRaw`SELECT 1 FROM "User" WHERE id = ${userId}::uuid FOR NO KEY UPDATE`;
  if ((await tx.membership.count({ where: { userId } })) >= limit) {
    throw new Refusal("too_many_organizations", `A person may belong to at most ${limit} organizations.`);
  }
  const now = new Date();
  await tx.membership.createMany({ data: { ...membership, joinedAt: now, chosenAt: now } });
}

/** Lists the caller's organizations, the most recently chosen first. */
export async function listMyOrganizations({ services, account }: SignedIn): Promise<MyOrganization[]> {
  const memberships = await services.db.prisma.membership.findMany({
    where: { userId: account.userId },
    orderBy: { chosenAt: "desc" },
    include: { organization: { select: { name: true, windowDays: true, keepsRooms: true, membersOnly: true } } },
  });
  return memberships.map(({ organizationId, role, organization }) => ({ organizationId, role, ...organization }));
}

export async function chooseOrganization({ services, account }: SignedIn, organizationId: string): Promise<void> {
  requireRole(account, organizationId, "member");
  await services.db.prisma.membership.updateMany({
    where: { organizationId, userId: account.userId },
    data: { chosenAt: new Date() },
  });
}
