import { organizationRef } from "../accounts/organizations/organization.inputs";
import { router, signedIn } from "../room/trpc";
import { domainInput } from "./domain.types";
import { checkDomainNow, readDomain, removeDomain, setDomain } from "./manage-domain";

const inOrganization = signedIn.input(organizationRef);

export const domainsRouter = router({
  get: inOrganization.query(({ ctx, input }) => readDomain(ctx, input.organizationId)),
  set: signedIn.input(domainInput).mutation(({ ctx, input }) => setDomain(ctx, input)),
  check: inOrganization.mutation(({ ctx, input }) => checkDomainNow(ctx, input.organizationId)),
  remove: inOrganization.mutation(({ ctx, input }) => removeDomain(ctx, input.organizationId)),
});
