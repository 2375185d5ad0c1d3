import { z } from "zod";
import { identity, invitation, passwordChange, personName, signUpInput } from "./account.inputs";
import { changePassword, passwordHashOf, rename } from "./change-account";
import { identitiesOf, unlinkIdentity } from "./identities";
import { signInTerms } from "./sign-in-terms";
import { signUp } from "./sign-up";
import { procedure, router, signedIn } from "./trpc";

export const accountsRouter = router({
  /** Who is signed in, or null. */
  me: procedure.query(({ ctx: { account } }) => account && { name: account.name, email: account.email }),

  terms: procedure
    .input(z.object({ invitation }))
    .query(({ ctx, input }) => signInTerms(ctx.services, input.invitation)),

  signUp: procedure.input(signUpInput).mutation(({ ctx, input }) => signUp(ctx, input)),

  waysIn: signedIn.query(async ({ ctx: { services, account } }) => ({
    hasPassword: (await passwordHashOf(services, account)) !== null,
    identities: await identitiesOf(services, account),
  })),

  unlink: signedIn.input(identity).mutation(({ ctx, input }) => unlinkIdentity(ctx.services, ctx.account, input)),

  rename: signedIn
    .input(z.object({ name: personName }))
    .mutation(({ ctx, input }) => rename(ctx.services, ctx.account, input.name)),

  changePassword: signedIn.input(passwordChange).mutation(({ ctx, input }) => changePassword(ctx, input)),
});
