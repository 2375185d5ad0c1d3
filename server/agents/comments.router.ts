import { actInput, addInput, listInput, sendInput } from "../comments/comment.inputs";
import { listComments } from "../comments/read-comments";
import { actOnComment, addComment, sendComments } from "../comments/send-comments";
import { procedure, router } from "../room/trpc";
import { mandateGuard } from "./mandate-guard";

/** These stand here because accepting a suggestion writes a version, which the seat's mandate must hold for. */
export const commentsRouter = router({
  list: procedure.input(listInput).query(({ ctx, input }) => listComments(ctx, input)),

  add: procedure
    .input(addInput)
    .mutation(({ ctx, input }) => addComment(ctx, input, mandateGuard(ctx.services.keyring))),

  act: procedure
    .input(actInput)
    .mutation(({ ctx, input }) => actOnComment(ctx, input, mandateGuard(ctx.services.keyring))),

  send: procedure
    .input(sendInput)
    .mutation(({ ctx, input }) => sendComments(ctx, input, mandateGuard(ctx.services.keyring))),
});
