import { approveDocument } from "../documents/approvals";
import { approveInput, writeInput } from "../documents/document.inputs";
import { writeDocument } from "../documents/write-version";
import { procedure, router } from "../room/trpc";
import { mandateGuard } from "./mandate-guard";

/** Every door writes and approves through these two, so the seat's mandate holds at all of them. */
export const signingRouter = router({
  write: procedure
    .input(writeInput)
    .mutation(({ ctx, input }) => writeDocument(ctx, input, mandateGuard(ctx.services.keyring))),

  approve: procedure
    .input(approveInput)
    .mutation(({ ctx, input }) => approveDocument(ctx, input, mandateGuard(ctx.services.keyring))),
});
