import { visitorOf } from "../room/access";
import { openRoom } from "../room/open-room";
import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { shownTo } from "../room/watch-mask";
import { approveDocument } from "./approvals";
import { certificateOf } from "./certificate";
import { approveInput, certificateInput, readDocumentInput, writeInput } from "./document.inputs";
import { listVersions, readDocument } from "./read-document";
import { publicKeys } from "./signing-keys";
import { writeDocument } from "./write-version";

export const documentsRouter = router({
  get: procedure.input(readDocumentInput).query(({ ctx, input }) => readDocument(ctx, input)),

  versions: procedure.input(roomRef).query(({ ctx, input }) => listVersions(ctx, input)),

  write: procedure.input(writeInput).mutation(({ ctx, input }) => writeDocument(ctx, input)),

  approve: procedure.input(approveInput).mutation(({ ctx, input }) => approveDocument(ctx, input)),

  certificate: procedure.input(certificateInput).query(async ({ ctx, input }) => {
    const access = await openRoom(ctx.services, visitorOf(ctx, input), "read");
    return shownTo(access, await certificateOf(ctx, access.room, input.version));
  }),

  publicKeys: procedure.query(({ ctx }) => publicKeys(ctx.services)),
});
