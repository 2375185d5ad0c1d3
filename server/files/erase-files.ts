import type { Transaction } from "../platform/database/database";
import { deleteInSteps } from "../platform/database/delete-in-steps";
import { Prisma } from "../platform/database/generated/client";

/** Erases files with their bytes, in steps that fit on a full disk. */
export async function eraseFiles(tx: Transaction, where: Prisma.FileWhereInput): Promise<void> {
  // The update locks the files before their chunks. Uploads and other deletions use that order, so none deadlocks.
  const files = await tx.file.updateManyAndReturn({ where, data: { retryKey: null }, select: { id: true } });
  if (files.length === 0) return;
  const ids = files.map(({ id }) => id);
  await deleteInSteps(tx, "FileChunk", Prisma.sql`"fileId" = ANY (${ids}::uuid[])`);
  await tx.file.deleteMany({ where: { id: { in: ids } } });
}
