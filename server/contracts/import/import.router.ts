import { refuseGuest } from "../../accounts/private-server";
import { mandateGuard } from "../../agents/mandate-guard";
import { changeDocument } from "../../documents/signer";
import { procedure, router } from "../../room/trpc";
import { textOfFile } from "./convert-file";
import { importFile } from "./import-file";
import { convertInput, importInput } from "./import.inputs";

/** This is merged into the documents' router. */
export const importRouter = router({
  convert: procedure.input(convertInput).mutation(({ ctx, input }) => {
    refuseGuest(ctx, "converting a file");
    return textOfFile(ctx, input.bytes);
  }),

  import: procedure
    .input(importInput)
    .mutation(({ ctx, input }) =>
      importFile(ctx, input, (request, change) =>
        changeDocument(ctx, "write", request, mandateGuard(ctx.services.keyring), change),
      ),
    ),
});
