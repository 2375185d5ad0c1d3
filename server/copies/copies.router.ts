import { z } from "zod";
import { readCertificate } from "../documents/certificate";
import { certificateInput, documentRef, readDocumentInput } from "../documents/document.inputs";
import { partOf } from "../documents/outline/read-part";
import { listVersions, readDocument } from "../documents/read-document";
import { bytesInput, fileRef } from "../files/file.inputs";
import { describeFile, readBytes } from "../files/read-files";
import { procedure, router, signedIn } from "../room/trpc";
import { describeCopy, giveUpCopy, giveUpOrganizationsCopy, listOrganizationsCopies, openCopy } from "./manage-copies";
import { fromRoomOrCopy, keptBytes, keptCertificate, keptDocument, keptFile, keptSummaries } from "./read-copy";

const organizationRef = z.object({ organizationId: z.string() });

export const copiesRouter = router({
  get: procedure.input(documentRef).query(({ ctx, input }) => describeCopy(ctx, input)),

  /** `key` is for rendering a seat's page. A browser sends it as its bearer token. */
  open: procedure.input(z.object({ key: z.string().optional() })).query(({ ctx, input }) => openCopy(ctx, input.key)),

  giveUp: procedure.input(documentRef).mutation(({ ctx, input }) => giveUpCopy(ctx, input)),

  ofOrganization: signedIn
    .input(organizationRef)
    .query(({ ctx, input }) => listOrganizationsCopies(ctx, input.organizationId)),

  giveUpForOrganization: signedIn
    .input(organizationRef.extend({ participantId: z.string() }))
    .mutation(({ ctx, input }) => giveUpOrganizationsCopy(ctx, input)),
});

/** These are merged into the documents' router. */
export const documentReadsRouter = router({
  get: procedure
    .input(readDocumentInput)
    .query(async ({ ctx, input }) => partOf(await fromRoomOrCopy(ctx, input, readDocument, keptDocument), input)),

  versions: procedure
    .input(documentRef)
    .query(({ ctx, input }) => fromRoomOrCopy(ctx, input, listVersions, keptSummaries)),

  certificate: procedure
    .input(certificateInput)
    .query(({ ctx, input }) => fromRoomOrCopy(ctx, input, readCertificate, keptCertificate)),
});

/** These are merged into the files' router. */
export const fileReadsRouter = router({
  get: procedure.input(fileRef).query(({ ctx, input }) => fromRoomOrCopy(ctx, input, describeFile, keptFile)),

  /** Only the doors can call this, because it returns a stream that JSON cannot carry. */
  open: procedure
    .input(bytesInput)
    .query(async ({ ctx, input }) => ({ bytes: await fromRoomOrCopy(ctx, input, readBytes, keptBytes) })),
});
