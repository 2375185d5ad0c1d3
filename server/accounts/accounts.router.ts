import { z } from "zod";
import {
  identity,
  invitation,
  linkInput,
  mailedInvitation,
  passwordChange,
  passwordReset,
  resetLink,
  resetRequest,
  personName,
  signUpInput,
} from "./account.inputs";
import { changePassword, passwordHashOf, rename } from "./change-account";
import { confirmAddress, isConfirmed, mailConfirmation } from "./confirm-address";
import { identitiesOf, unlinkIdentity } from "./identities";
import { invite } from "./mail-invitation";
import { askForReset, describeReset, resetByLink } from "./reset-password";
import { signInTerms } from "./sign-in-terms";
import { signUp } from "./sign-up";
import { procedure, router, signedIn } from "./trpc";

export const accountsRouter = router({
  /** Who is signed in, or null. */
  me: procedure.query(
    ({ ctx: { account } }) =>
      account && { name: account.name, email: account.email, ...(account.isOperator && { isOperator: true }) },
  ),

  terms: procedure.input(z.object({ invitation })).query(({ ctx, input }) => signInTerms(ctx, input.invitation)),

  signUp: procedure.input(signUpInput).mutation(({ ctx, input }) => signUp(ctx, input)),

  waysIn: signedIn.query(async ({ ctx: { services, account } }) => ({
    hasPassword: (await passwordHashOf(services, account)) !== null,
    isConfirmed: await isConfirmed(services, account),
    identities: await identitiesOf(services, account),
  })),

  unlink: signedIn.input(identity).mutation(({ ctx, input }) => unlinkIdentity(ctx.services, ctx.account, input)),

  rename: signedIn
    .input(z.object({ name: personName }))
    .mutation(({ ctx, input }) => rename(ctx.services, ctx.account, input.name)),

  changePassword: signedIn.input(passwordChange).mutation(({ ctx, input }) => changePassword(ctx, input)),

  reset: router({
    ask: procedure.input(resetRequest).mutation(({ ctx, input }) => askForReset(ctx, input)),
    get: procedure.input(resetLink).query(({ ctx, input }) => describeReset(ctx.services, input)),
    use: procedure.input(passwordReset).mutation(({ ctx, input }) => resetByLink(ctx, input)),
  }),

  address: router({
    mailLink: signedIn.mutation(({ ctx }) => mailConfirmation(ctx, ctx.account)),
    confirm: signedIn
      .input(linkInput)
      .mutation(({ ctx, input }) => confirmAddress(ctx.services, ctx.account, input.token)),
  }),

  invite: signedIn.input(mailedInvitation).mutation(({ ctx, input }) => invite(ctx, input)),
});
