import { randomBytes } from "node:crypto";
import {
  changeOrganization,
  type OrganizationChange,
  type SignedIn,
} from "../accounts/organizations/change-organization";
import { requireRole } from "../accounts/organizations/permissions";
import { Refusal } from "../platform/refusal";
import { checkDomain, GRACE_MS, RETRY_MS } from "./check-domain";
import type { DomainInput, DomainView } from "./domain.types";
import { placesOf } from "./find-proof";

/** This limit keeps the check button from being used to flood somebody's site. */
const SECONDS_BETWEEN_CHECKS = 5;

export async function readDomain({ services, account }: SignedIn, organizationId: string): Promise<DomainView | null> {
  requireRole(account, organizationId, "member");
  const proof = await services.db.prisma.domainProof.findUnique({
    where: { organizationId },
    include: { organization: true },
  });
  if (!proof) return null;
  const { domain, checkedAt, failingSince, problem } = proof;
  const isProved = proof.organization.verifiedDomain === domain;
  return {
    domain,
    ...placesOf(proof),
    isProved,
    checkedAt: checkedAt?.toISOString() ?? null,
    problem,
    lapsesAt: isProved && failingSince ? new Date(+failingSince + GRACE_MS).toISOString() : null,
  };
}

async function dropDomain({ tx, audit }: OrganizationChange, organizationId: string): Promise<void> {
  const proof = await tx.domainProof.findUnique({ where: { organizationId } });
  if (!proof) return;
  await tx.domainProof.deleteMany({ where: { organizationId } });
  await tx.organization.updateMany({ where: { id: organizationId }, data: { verifiedDomain: null } });
  await audit("organization.domain_removed", proof.domain);
}

/** Replaces the organization's domain. The new one is not shown anywhere until it is proved. */
export async function setDomain(context: SignedIn, { organizationId, domain }: DomainInput): Promise<void> {
  await changeOrganization(context, { organizationId, least: "admin" }, async (change) => {
    const { tx, audit } = change;
    context.services.outbound.refuseIfBarred(new URL(`https://${domain}`), "domain");
    if ((await tx.domainProof.count({ where: { organizationId, domain } })) > 0) return;
    await dropDomain(change, organizationId);
    const [code, checkAt] = [randomBytes(16).toString("hex"), new Date(Date.now() + RETRY_MS)];
    await tx.domainProof.createMany({ data: { organizationId, domain, code, checkAt } });
    await audit("organization.domain_added", domain);
  });
}

export function removeDomain(context: SignedIn, organizationId: string): Promise<void> {
  return changeOrganization(context, { organizationId, least: "admin" }, (change) =>
    dropDomain(change, organizationId),
  );
}

export async function checkDomainNow(context: SignedIn, organizationId: string): Promise<DomainView | null> {
  const proof = await changeOrganization(context, { organizationId, least: "admin" }, async ({ tx }) => {
    const where = { organizationId };
    const stored = await tx.domainProof.findUnique({ where });
    const retryAfterSeconds = Math.ceil(SECONDS_BETWEEN_CHECKS - (Date.now() - Number(stored?.checkedAt ?? 0)) / 1000);
    if (retryAfterSeconds > 0) {
      const message = `A domain is checked at most once in ${SECONDS_BETWEEN_CHECKS} s.`;
      throw new Refusal("rate_limited", message, { retryAfterSeconds }, "Try again in a moment.");
    }
    await tx.domainProof.updateMany({ where, data: { checkedAt: new Date() } });
    return stored;
  });
  if (proof) await checkDomain(context.services, proof, context.account);
  return readDomain(context, organizationId);
}
