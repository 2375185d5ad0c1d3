import { DOMAINS_JOB } from "../accounts/organizations/change-organization";
import type { Job, BackgroundTasks } from "../platform/jobs";
import type { RoomWriting, Uses } from "../room/services";
import { checkDomain, RETRY_MS } from "./check-domain";
import { updateSeatDomains } from "./seat-domains";

const CHECKS_AT_ONCE = 4;

type Checking = RoomWriting & Uses<"outbound">;

/** Returns the time at which the next check is due. */
async function startDueChecks(services: Checking, tasks: BackgroundTasks): Promise<number> {
  const { domainProof } = services.db.prisma;
  for (const proof of await domainProof.findMany({ orderBy: { checkAt: "asc" }, take: CHECKS_AT_ONCE + 1 })) {
    const { organizationId, checkAt } = proof;
    if (+checkAt > Date.now()) return +checkAt;
    if (tasks.keys.length >= CHECKS_AT_ONCE) break;
    // Postponing `checkAt` acts as a lease: only one instance checks, and an interrupted check is repeated later.
    const lease = { where: { organizationId, checkAt }, data: { checkAt: new Date(Date.now() + RETRY_MS) } };
    if ((await domainProof.updateMany(lease)).count > 0) tasks.open(organizationId, () => checkDomain(services, proof));
  }
  return Infinity;
}

/** Rechecks each domain, and keeps the domains shown on seats up to date. */
export function domainsJob(services: Checking): Job {
  return {
    name: DOMAINS_JOB,
    everyMs: RETRY_MS / 4,
    async run(tasks) {
      await updateSeatDomains(services);
      return startDueChecks(services, tasks);
    },
  };
}
