import { randomUUID } from "node:crypto";
import type { Transaction } from "../../platform/database/database";
import { recordAudit, type Actor } from "./audit";
import { addMember } from "./memberships";

/** The founder becomes its owner, and works in it from now on. */
export async function createOrganization(
  tx: Transaction,
  { name, userId, actor }: { name: string; userId: string; actor: Actor },
): Promise<{ organizationId: string }> {
  const organizationId = randomUUID();
  await tx.organization.createMany({ data: { id: organizationId, name, createdAt: new Date() } });
  await addMember(tx, { organizationId, userId, role: "owner" });
  await recordAudit(tx, { organizationId, actor, action: "organization.created", detail: name });
  return { organizationId };
}
