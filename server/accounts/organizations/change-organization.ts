import type { Transaction } from "../../platform/database/database";
import { once, receiptKey } from "../../platform/retries";
import { changeAccess } from "../access-changes";
import type { Account } from "../authenticate";
import type { Context } from "../trpc";
import { recordAudit, type Audited } from "./audit";
import { requireRole } from "./permissions";
import type { Role } from "./roles";

/** Every change to an organization wakes this job, because the domain shown on its seats depends on its members. */
export const DOMAINS_JOB = "domains";

export type SignedIn = Context & { account: Account };

export interface OrganizationChange {
  tx: Transaction;
  /** The caller's role, which cannot change until the transaction ends. */
  role: Role;
  audit: (action: Audited["action"], detail?: string) => Promise<void>;
}

interface ChangeRequest {
  organizationId: string;
  least: Role;
  /** The id of the person who may lose access through this change. */
  affectedUserId?: string;
}

/** Makes changes to one organization run one at a time, without blocking its rooms and audit entries. */
export async function lockOrganization(tx: Transaction, organizationId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Organization" WHERE id = ${organizationId}::uuid FOR NO KEY UPDATE`;
}

/** Checks the caller's role under the organization's lock, so that two owners cannot each remove the other. */
export async function changeOrganization<Result>(
  { services, account }: SignedIn,
  { organizationId, least, affectedUserId }: ChangeRequest,
  change: (change: OrganizationChange) => Promise<Result>,
): Promise<Result> {
  // The role is also checked before locking, so that a stranger can never hold the lock.
  requireRole(account, organizationId, least);
  async function run(tx: Transaction): Promise<Result> {
    await lockOrganization(tx, organizationId);
    const memberships = await tx.membership.findMany({ where: { organizationId, userId: account.userId } });
    return change({
      tx,
      role: requireRole({ ...account, memberships }, organizationId, least),
      audit: (action, detail) => recordAudit(tx, { organizationId, actor: account, action, detail }),
    });
  }
  const result = await (affectedUserId
    ? changeAccess(services, affectedUserId, run)
    : services.db.prisma.$transaction(run));
  services.hub.ring(DOMAINS_JOB);
  return result;
}

/** Runs `make` once for each idempotency key, however often a page repeats the request. */
export function onceFor<Reply>(
  { services, account }: SignedIn,
  tx: Transaction,
  [scope, { idempotencyKey, ...body }]: [string, { idempotencyKey?: string | null }],
  make: () => Promise<Reply>,
): Promise<Reply> {
  return once(receiptKey<Reply>(services.keyring, tx, { scope, holder: account.userId, idempotencyKey, body }), make);
}
