import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { bytesInput, checkInput, fileRef, uploadInput } from "./file.inputs";
import { describeFile, listFiles, readBytes } from "./read-files";
import { checkUpload, uploadFile } from "./upload-file";

export const filesRouter = router({
  upload: procedure.input(uploadInput).mutation(({ ctx, input }) => uploadFile(ctx, input)),

  check: procedure.input(checkInput).query(({ ctx, input }) => checkUpload(ctx, input)),

  list: procedure.input(roomRef).query(({ ctx, input }) => listFiles(ctx, input)),

  get: procedure.input(fileRef).query(({ ctx, input }) => describeFile(ctx, input)),

  /** For the doors: JSON cannot carry what it gives. */
  open: procedure.input(bytesInput).query(async ({ ctx, input }) => ({ bytes: await readBytes(ctx, input) })),
});
