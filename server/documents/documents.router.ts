import { procedure, router } from "../room/trpc";
import { approveDocument } from "./approvals";
import { approveInput, writeInput } from "./document.inputs";
import { publicKeys } from "./signing-keys";
import { writeDocument } from "./write-version";

/** The reads are in copies/, since a party's copy answers them once the room does not. */
export const documentsRouter = router({
  write: procedure.input(writeInput).mutation(({ ctx, input }) => writeDocument(ctx, input)),

  approve: procedure.input(approveInput).mutation(({ ctx, input }) => approveDocument(ctx, input)),

  publicKeys: procedure.query(({ ctx }) => publicKeys(ctx.services)),
});
