import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { lockCopies } from "../copies/erase-copies";
import { sha256Of } from "../documents/verify";
import { chunksOf, storeChunk } from "../files/chunks";
import { FILE_LIMITS } from "../files/limits";
import type { Transaction } from "../platform/database/database";
import { meterServerWrite } from "../room/changes/storage-use";
import type { Uses } from "../room/services";
import type { VersionRef } from "./agreed-version";
import { PDF_TYPE, pdfNameOf } from "./pdf.types";
import type { Printed } from "./print-agreement";

export type PdfStoring = Uses<"db" | "rooms" | "storage">;

/** Stores the bytes as an unfinished file, which the discard job erases unless the PDF's row comes to name it. */
async function storeBytes({ db, storage }: PdfStoring, name: string, pdf: Printed["pdf"]): Promise<string> {
  const [id, createdAt] = [randomUUID(), new Date()];
  const discardAt = new Date(+createdAt + FILE_LIMITS.unfinishedMs);
  const facts = { name, size: pdf.length, sha256: await sha256Of(pdf), type: PDF_TYPE };
  await db.prisma.file.createMany({ data: { id, ...facts, discardAt, createdAt } });
  let start = 0;
  for await (const chunk of chunksOf([pdf])) {
    storage.refuseIfDiskIsLow();
    await storeChunk(db, id, start, chunk);
    start += chunk.length;
    // The embedded database blocks the event loop, so posts get a turn between chunks.
    await setImmediate();
  }
  return id;
}

/** Counts the PDF for the quota of whoever holds its version, and never refuses it. */
async function countBytes(services: PdfStoring, tx: Transaction, ref: VersionRef, bytes: number): Promise<void> {
  const room = await services.rooms.seenBy(tx, ref.roomId);
  if (room) return meterServerWrite(services, tx, room, bytes);
  const [kept] = await tx.keptVersion.updateManyAndReturn({
    where: ref,
    data: { bytes: { increment: bytes } },
    select: { holderId: true },
  });
  services.storage.take({ bytes, holder: kept?.holderId });
}

/** Makes this the version's PDF, unless another instance was first or the version has been erased meanwhile. */
export async function storePdf(services: PdfStoring, ref: VersionRef, { pdf, ...facts }: Printed): Promise<void> {
  const fileId = await storeBytes(services, pdfNameOf(ref.version), pdf);
  await services.db.prisma.$transaction(async (tx) => {
    // Erasing takes this lock too, so either it finds this PDF, or this finds the version gone.
    await lockCopies(tx, ref.roomId);
    if ((await tx.documentVersion.count({ where: ref })) + (await tx.keptVersion.count({ where: ref })) === 0) return;
    const data = { ...facts, fileId, size: pdf.length, dueAt: null, failure: null, retryAt: null };
    if ((await tx.agreementPdf.updateMany({ where: { ...ref, fileId: null }, data })).count === 0) return;
    await tx.file.updateMany({ where: { id: fileId }, data: { discardAt: null } });
    await countBytes(services, tx, ref, pdf.length);
  });
}
