import { emailAddress } from "../platform/email-address";
import type { Uses } from "../room/services";
import type { AccountView } from "./operator.types";

const LISTED = 50;

/** The newest accounts whose name, address or organization has these words. */
export async function listAccounts(
  { db }: Uses<"db">,
  search: string,
  viewerId: string,
): Promise<{ accounts: AccountView[]; hasMore: boolean }> {
  const words = emailAddress.safeParse(search).data ?? search.trim();
  // Prisma does not escape LIKE's wildcards.
  const has = { contains: words.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as const;
  const found = await db.prisma.user.findMany({
    where: { OR: [{ name: has }, { email: has }, { memberships: { some: { organization: { name: has } } } }] },
    orderBy: { createdAt: "desc" },
    take: LISTED + 1,
    include: { memberships: { select: { organization: { select: { name: true } } }, orderBy: { joinedAt: "asc" } } },
  });
  const accounts = found.slice(0, LISTED).map((user) => ({
    userId: user.id,
    name: user.name,
    email: user.email,
    createdAt: user.createdAt.toISOString(),
    organizations: user.memberships.map(({ organization }) => organization.name),
    hasPassword: user.passwordHash !== null,
    isConfirmed: user.confirmedAt !== null,
    isSuspended: user.suspendedAt !== null,
    isOperator: user.isOperator,
    isOwn: user.id === viewerId,
  }));
  return { accounts, hasMore: found.length > LISTED };
}
