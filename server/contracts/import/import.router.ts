import { mandateGuard } from "../../agents/mandate-guard";
import { procedure, router } from "../../room/trpc";
import { importFile } from "./import-file";
import { importInput } from "./import.inputs";

/** This is merged into the documents' router. */
export const importRouter = router({
  import: procedure
    .input(importInput)
    .mutation(({ ctx, input }) => importFile(ctx, input, mandateGuard(ctx.services.keyring))),
});
