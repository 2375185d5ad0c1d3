import { listMembers, setRole } from "../accounts/organizations/members";
import { memberRef, organizationRef, roleInput } from "../accounts/organizations/organization.inputs";
import { router, signedIn } from "../room/trpc";
import { endMembership } from "./end-membership";
import { describeHoldings } from "./holdings";
import { removalInput } from "./holdings.types";

/** This joins the organizations' router. It is here because a removal changes rooms, which accounts/ cannot. */
export const membersRouter = router({
  members: router({
    list: signedIn.input(organizationRef).query(({ ctx, input }) => listMembers(ctx, input.organizationId)),
    setRole: signedIn.input(roleInput).mutation(({ ctx, input }) => setRole(ctx, input)),
    holdings: signedIn.input(memberRef).query(({ ctx, input }) => describeHoldings(ctx, input)),
    remove: signedIn.input(removalInput).mutation(({ ctx, input }) => endMembership(ctx, input)),
  }),
});
