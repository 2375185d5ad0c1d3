import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { checkInput, uploadInput } from "./file.inputs";
import { listFiles } from "./read-files";
import { checkUpload, uploadFile } from "./upload-file";

/** Reading one file is in copies/, because it falls back to a party's copy when the room refuses. */
export const filesRouter = router({
  upload: procedure.input(uploadInput).mutation(({ ctx, input }) => uploadFile(ctx, input)),

  check: procedure.input(checkInput).query(({ ctx, input }) => checkUpload(ctx, input)),

  list: procedure.input(roomRef).query(({ ctx, input }) => listFiles(ctx, input)),
});
