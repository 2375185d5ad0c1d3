import { procedure, router } from "../room/trpc";
import { approveDocument } from "./approvals";
import { approveInput, writeInput } from "./document.inputs";
import { publicKeys } from "./signing-keys";
import { writeDocument } from "./write-version";

/** The procedures that read are in copies/, because they fall back to a party's copy when the room refuses. */
export const documentsRouter = router({
  write: procedure.input(writeInput).mutation(({ ctx, input }) => writeDocument(ctx, input)),

  approve: procedure.input(approveInput).mutation(({ ctx, input }) => approveDocument(ctx, input)),

  publicKeys: procedure.query(({ ctx }) => publicKeys(ctx.services)),
});
