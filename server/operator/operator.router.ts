import { z } from "zod";
import { addressInput } from "../accounts/account.inputs";
import { Refusal } from "../platform/refusal";
import { storableText, wholeNumber } from "../platform/validation";
import { router, signedIn } from "../room/trpc";
import { readOperatorLog } from "./audit";
import { COMMANDS } from "./commands";
import { backUpNow } from "./daily-backups";
import { listAccounts } from "./list-accounts";
import { accountRef, founderInput, operatorAppInput, roomInput } from "./operator.inputs";
import { readOverview } from "./overview";

const asOperator = signedIn.use(({ ctx: { services, account, origin }, next }) => {
  if (!account.isOperator) throw new Refusal("operator_required", "This is for the server's operators.");
  return next({ ctx: { operation: { services, actor: account, account, origin } } });
});

const forAccount = asOperator.input(accountRef);
const forAddress = asOperator.input(addressInput);
const forRoom = asOperator.input(roomInput);

/** Naming operators, restoring and downloading backups are only on the command line, since they open every room. */
export const operatorRouter = router({
  overview: asOperator.query(({ ctx }) => readOverview(ctx.services)),
  accounts: asOperator
    .input(z.object({ search: storableText.max(254) }))
    .query(({ ctx, input }) => listAccounts(ctx.services, input.search, ctx.account.userId)),
  log: asOperator
    .input(z.object({ cursor: wholeNumber(1, 2 ** 31 - 1).optional() }))
    .query(({ ctx, input }) => readOperatorLog(ctx.services, input.cursor)),

  createUser: asOperator
    .input(founderInput)
    .mutation(({ ctx, input }) => COMMANDS["create-user"].run(ctx.operation, input)),
  createApp: asOperator
    .input(operatorAppInput)
    .mutation(({ ctx, input }) => COMMANDS["create-app"].run(ctx.operation, input)),
  resetPassword: forAddress.mutation(({ ctx, input }) => COMMANDS["reset-password"].run(ctx.operation, input)),
  resetLink: forAddress.mutation(({ ctx, input }) => COMMANDS["reset-link"].run(ctx.operation, input)),
  suspend: forAccount.mutation(({ ctx, input }) => COMMANDS["suspend-user"].run(ctx.operation, input)),
  unsuspend: forAccount.mutation(({ ctx, input }) => COMMANDS["unsuspend-user"].run(ctx.operation, input)),

  // These two return nothing. The result has the room's id, which would let someone with only a watch link post.
  unlistRoom: forRoom.mutation(async ({ ctx, input }) => {
    await COMMANDS["unlist-room"].run(ctx.operation, input);
  }),
  deleteRoom: forRoom.mutation(async ({ ctx, input }) => {
    await COMMANDS["delete-room"].run(ctx.operation, input);
  }),

  rotateSigningKey: asOperator.mutation(({ ctx }) => COMMANDS["rotate-signing-key"].run(ctx.operation, {})),
  backUp: asOperator.mutation(({ ctx }) => backUpNow(ctx.operation)),
});
