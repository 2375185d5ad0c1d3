import { requireAccount } from "./organizations/permissions";
import { Refusal } from "../platform/refusal";
import { procedure } from "../room/trpc";

/** For what only a person in a browser may do: no scope lets a token change an account or an organization. */
export const signedIn = procedure.use(({ ctx, next }) => {
  const account = requireAccount(ctx.account);
  if (account.credential.kind === "token") throw new Refusal("sign_in_required", "An access token cannot do this.");
  return next({ ctx: { account } });
});
