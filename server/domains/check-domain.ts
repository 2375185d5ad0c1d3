import { recordAudit, type Actor } from "../accounts/organizations/audit";
import { DOMAINS_JOB, lockOrganization } from "../accounts/organizations/change-organization";
import type { DomainProof } from "../platform/database/generated/client";
import type { Uses } from "../room/services";
import { placesOf, problemWithProof } from "./find-proof";

export const RETRY_MS = 3_600_000;
const RECHECK_MS = 24 * RETRY_MS;
/** A proved domain stays proved for this long after its checks start failing, which covers a weekend's outage. */
export const GRACE_MS = 3 * RECHECK_MS;

const SERVER: Actor = { name: "Parlour", email: null };

/** Looks for the proof, and sets or clears the organization's verified domain. */
export async function checkDomain(
  { db, hub, outbound }: Uses<"db" | "hub" | "outbound">,
  proof: DomainProof,
  actor = SERVER,
): Promise<void> {
  const { organizationId, domain, code } = proof;
  const problem = await problemWithProof(outbound, placesOf(proof));
  const hasChanged = await db.prisma.$transaction(async (tx) => {
    await lockOrganization(tx, organizationId);
    const where = { organizationId, code };
    const stored = await tx.domainProof.findUnique({ where, include: { organization: true } });
    // The domain was removed or replaced during the check.
    if (!stored) return false;
    const now = new Date();
    const failingSince = problem ? (stored.failingSince ?? now) : null;
    const isInGrace = failingSince !== null && +now - +failingSince < GRACE_MS;
    const checkAt = new Date(+now + (isInGrace ? RETRY_MS : RECHECK_MS));
    await tx.domainProof.updateMany({ where, data: { checkedAt: now, checkAt, failingSince, problem } });

    const verifiedDomain = problem ? null : domain;
    if (isInGrace || verifiedDomain === stored.organization.verifiedDomain) return false;
    await tx.organization.updateMany({ where: { id: organizationId }, data: { verifiedDomain } });
    const action = problem ? "organization.domain_lapsed" : "organization.domain_proved";
    await recordAudit(tx, { organizationId, actor: problem ? SERVER : actor, action, detail: domain });
    return true;
  });
  if (hasChanged) hub.ring(DOMAINS_JOB);
}
