import { randomUUID } from "node:crypto";
import type { Transaction } from "../../platform/database/database";
import { recordAudit, type Actor } from "./audit";
import { onceFor, type SignedIn } from "./change-organization";
import { addMember } from "./memberships";
import type { NewOrganizationInput } from "./organization.inputs";

/** Creates an organization with this user as its owner, and makes it the one that they have chosen. */
export async function createOrganization(
  tx: Transaction,
  { name, membersOnly, userId, actor }: { name: string; membersOnly?: boolean; userId: string; actor: Actor },
): Promise<{ organizationId: string }> {
  const organizationId = randomUUID();
  await tx.organization.createMany({ data: { id: organizationId, name, membersOnly, createdAt: new Date() } });
  await addMember(tx, { organizationId, userId, role: "owner" });
  await recordAudit(tx, { organizationId, actor, action: "organization.created", detail: name });
  return { organizationId };
}

export function createOwnOrganization(
  context: SignedIn,
  input: NewOrganizationInput,
): Promise<{ organizationId: string }> {
  const { services, account } = context;
  return services.db.prisma.$transaction((tx) =>
    onceFor(context, tx, ["organization", input], () =>
      createOrganization(tx, { ...input, userId: account.userId, actor: account }),
    ),
  );
}
