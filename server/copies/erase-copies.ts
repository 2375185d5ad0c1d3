import { eraseFiles } from "../files/erase-files";
import type { Transaction } from "../platform/database/database";
import { deleteInSteps } from "../platform/database/delete-in-steps";
import { Prisma } from "../platform/database/generated/client";
import type { Uses } from "../room/services";

const BATCH_SIZE = 100;

/** Locks a room's copies, whose room may be gone. Otherwise two parties giving up at once could each leave the data. */
export async function lockCopies(tx: Transaction, roomId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`copies ${roomId}`}, 0))`;
}

/** Erases the PDFs, and their unsent mails, of versions that neither the room nor a party's copy holds any more. */
export async function eraseLeftoverPdfs(tx: Transaction, roomId: string): Promise<void> {
  await lockCopies(tx, roomId);
  const erased = await tx.$queryRaw<{ fileId: string | null }[]>`
    DELETE FROM "AgreementPdf" AS pdf WHERE "roomId" = ${roomId}::uuid
      AND NOT EXISTS (SELECT FROM "DocumentVersion" WHERE "roomId" = pdf."roomId" AND version = pdf.version)
      AND NOT EXISTS (SELECT FROM "KeptVersion" WHERE "roomId" = pdf."roomId" AND version = pdf.version)
    RETURNING "fileId"`;
  await eraseFiles(tx, { id: { in: erased.flatMap(({ fileId }) => fileId ?? []) } });
}

/** Ends some copies of a room, by default all, and erases each version and file that no other copy holds. */
export async function eraseCopies(tx: Transaction, roomId: string, which: Prisma.CopyWhereInput = {}): Promise<number> {
  await lockCopies(tx, roomId);
  const { count } = await tx.copy.deleteMany({ where: { roomId, AND: which } });
  if (count === 0) return 0;
  const others = await tx.copy.findMany({ where: { roomId }, select: { versions: true } });
  const held = [...new Set(others.flatMap(({ versions }) => versions))];
  const kept = await tx.keptVersion.findMany({ where: { roomId }, select: { version: true, fileIds: true } });
  const fileIdsOf = (versions: typeof kept): string[] => versions.flatMap(({ fileIds }) => fileIds);
  const stillNamed = fileIdsOf(kept.filter(({ version }) => held.includes(version)));
  await deleteInSteps(tx, "KeptVersion", Prisma.sql`"roomId" = ${roomId}::uuid AND version <> ALL (${held}::int[])`);
  // A file that still has its room stays with that.
  await eraseFiles(tx, { roomId: null, id: { in: fileIdsOf(kept), notIn: stillNamed } });
  await eraseLeftoverPdfs(tx, roomId);
  return count;
}

/** Erases expired copies. Returns whether more may be due. */
export async function sweepCopies({ db: { prisma } }: Uses<"db">): Promise<boolean> {
  const due = { keptUntil: { lte: new Date() } };
  const copies = await prisma.copy.findMany({ where: due, select: { roomId: true }, take: BATCH_SIZE });
  for (const roomId of new Set(copies.map((copy) => copy.roomId)))
    await prisma.$transaction((tx) => eraseCopies(tx, roomId, due));
  return copies.length === BATCH_SIZE;
}
