import type { Transaction } from "./database";
import { Prisma } from "./generated/client";

/** For each table that can hold much of one room: how many of its longest rows make about 8 MiB. */
const ROWS_IN_A_STEP = { FileChunk: 32, DocumentVersion: 5, KeptVersion: 10, Line: 250 };

/**
 * Deletes in steps, so that a large deletion fits on a full disk. Deleting writes as much to the write-ahead log as it
 * frees, and the embedded database can reuse that space only between statements.
 */
export async function deleteInSteps(
  tx: Transaction,
  table: keyof typeof ROWS_IN_A_STEP,
  where: Prisma.Sql,
): Promise<void> {
  const [name, most] = [Prisma.raw(`"${table}"`), ROWS_IN_A_STEP[table]];
  const step = Prisma.sql`DELETE FROM ${name} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${name} WHERE ${where} LIMIT ${most}))`;
  while ((await tx.$executeRaw(step)) === most);
}
