import { z } from "zod";
import { fromRoomOrCopy } from "../copies/read-copy";
import { certificateInput } from "../documents/document.inputs";
import { procedure, router } from "../room/trpc";
import { openPdf } from "./pdf-keys";
import { keptPdf, readPdf } from "./read-pdf";

export const pdfRouter = router({
  get: procedure.input(certificateInput).query(({ ctx, input }) => fromRoomOrCopy(ctx, input, readPdf, keptPdf)),

  /** Only the doors can use this, because it returns a function that JSON cannot carry. */
  open: procedure.input(z.object({ key: z.string() })).query(({ ctx, input }) => openPdf(ctx.services, input.key)),
});
