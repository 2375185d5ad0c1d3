import { procedure, router, signedIn } from "../trpc";
import { createToken, listTokens, revokeToken } from "./access-tokens";
import { createOwnOrganization } from "./create-organization";
import { acceptInvitation, createInvitation, findInvitation, listInvitations, withdrawInvitation } from "./invitations";
import { chooseOrganization, listMyOrganizations } from "./memberships";
import * as inputs from "./organization.inputs";
import { readAuditLog } from "./read-audit-log";
import { deleteOrganization, renameOrganization, setDefaultAccess, setDefaultRetention } from "./settings";

const inOrganization = signedIn.input(inputs.organizationRef);

export const organizationsRouter = router({
  mine: signedIn.query(({ ctx }) => listMyOrganizations(ctx)),
  create: signedIn.input(inputs.newOrganizationInput).mutation(({ ctx, input }) => createOwnOrganization(ctx, input)),
  choose: inOrganization.mutation(({ ctx, input }) => chooseOrganization(ctx, input.organizationId)),
  rename: signedIn
    .input(inputs.renameInput)
    .mutation(({ ctx, input }) => renameOrganization(ctx, input.organizationId, input.name)),
  setRetention: signedIn.input(inputs.retentionInput).mutation(({ ctx, input }) => setDefaultRetention(ctx, input)),
  setAccess: signedIn.input(inputs.accessInput).mutation(({ ctx, input }) => setDefaultAccess(ctx, input)),
  delete: inOrganization.mutation(({ ctx, input }) => deleteOrganization(ctx, input.organizationId)),
  auditLog: signedIn.input(inputs.auditInput).query(({ ctx, input }) => readAuditLog(ctx, input)),

  invitations: router({
    list: inOrganization.query(({ ctx, input }) => listInvitations(ctx, input.organizationId)),
    create: signedIn.input(inputs.invitationInput).mutation(({ ctx, input }) => createInvitation(ctx, input)),
    withdraw: signedIn.input(inputs.invitationRef).mutation(({ ctx, input }) => withdrawInvitation(ctx, input)),
    /** Returns what an invitation offers, or null. Having the link is enough, so no sign-in is needed. */
    get: procedure
      .input(inputs.invitationToken)
      .query(({ ctx: { services }, input }) => findInvitation(services.db.prisma, services.keyring, input.token)),
    accept: signedIn
      .input(inputs.invitationToken)
      .mutation(({ ctx: { services, account }, input }) =>
        services.db.prisma.$transaction((tx) =>
          acceptInvitation(tx, services.keyring, { ...input, userId: account.userId, actor: account }),
        ),
      ),
  }),

  tokens: router({
    list: inOrganization.query(({ ctx, input }) => listTokens(ctx, input.organizationId)),
    create: signedIn.input(inputs.tokenInput).mutation(({ ctx, input }) => createToken(ctx, input)),
    revoke: signedIn.input(inputs.tokenRef).mutation(({ ctx, input }) => revokeToken(ctx, input)),
  }),
});
