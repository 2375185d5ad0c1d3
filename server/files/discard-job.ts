import type { Job } from "../platform/jobs";
import type { Uses } from "../room/services";
import { eraseFiles } from "./erase-files";

const BATCH_SIZE = 100;

async function discardDue({ db: { prisma }, log }: Uses<"db" | "log">): Promise<number> {
  const where = { discardAt: { lte: new Date() } };
  const due = await prisma.file.findMany({ where, select: { id: true }, take: BATCH_SIZE });
  // One at a time, since the embedded database serves nobody else meanwhile.
  for (const { id } of due) await prisma.$transaction((tx) => eraseFiles(tx, { id, ...where }));
  if (due.length > 0) log.info({ files: due.length }, "Discarded uploads");
  if (due.length === BATCH_SIZE) return Date.now();
  const { _min: next } = await prisma.file.aggregate({
    where: { discardAt: { not: null } },
    _min: { discardAt: true },
  });
  return next.discardAt?.getTime() ?? Infinity;
}

export const DISCARD_JOB = "discard files";

/** Erases uploads that no message or version named, and those that a crashed server left unfinished. */
export function discardJob(services: Uses<"db" | "log">): Job {
  return { name: DISCARD_JOB, everyMs: 60_000, run: () => discardDue(services) };
}
