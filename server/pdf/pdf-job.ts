import type { BackgroundTasks, Job } from "../platform/jobs";
import { isRefusal } from "../platform/refusal";
import type { Uses } from "../room/services";
import type { VersionRef } from "./agreed-version";
import { makePdf, TimestampFailed, type PdfMaking } from "./make-pdf";
import { storePdf, type PdfStoring } from "./store-pdf";

export const PDF_JOB = "make PDFs";
/** The hub's topic on which this instance tells its waiting requests that an attempt has ended. */
export const topicOf = ({ roomId, version }: VersionRef): string => `PDF ${roomId} ${version}`;

/** One can wait for its timestamp while the other is typeset. */
const MOST_AT_ONCE = 2;
/** A lease that ends too soon only wastes work, because the first PDF that is stored is the only one that counts. */
const LEASE_MS = 10_000;
const RETRY_MS = { first: 5000, longest: 300_000 };

type Working = PdfMaking & PdfStoring & Uses<"hub" | "log">;

function explain(error: unknown): string {
  if (error instanceof TimestampFailed) return "The timestamp authority gave no usable timestamp.";
  if (isRefusal(error, "too_demanding")) return error.message;
  return isRefusal(error, "storage_full") ? "The server's disk is nearly full." : "The server failed to make it.";
}

async function attempt(services: Working, ref: VersionRef, failures: number): Promise<void> {
  const { agreementPdf } = services.db.prisma;
  const unmade = { ...ref, fileId: null };
  const now = new Date();
  const lease = { dueAt: new Date(+now + LEASE_MS) };
  if ((await agreementPdf.updateMany({ where: { ...unmade, dueAt: { lte: now } }, data: lease })).count === 0) return;
  try {
    const printed = await makePdf(services, ref);
    if (printed) await storePdf(services, ref, printed);
    else await agreementPdf.deleteMany({ where: unmade });
  } catch (err) {
    services.log.error({ err }, "An agreement's PDF was not made");
    // Only a request or a mail starts the next attempt, so a lasting fault does not keep the server busy.
    const retryAt = new Date(Date.now() + Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest));
    const data = { dueAt: null, retryAt, failure: explain(err), failures: failures + 1 };
    await agreementPdf.updateMany({ where: unmade, data });
  } finally {
    services.hub.ring(topicOf(ref));
  }
}

/** Makes the PDFs that have been asked for, oldest first. A room has one made at a time, so it cannot hold up the rest. */
export function pdfJob(services: Working): Job {
  const { agreementPdf } = services.db.prisma;
  async function run(tasks: BackgroundTasks): Promise<number> {
    while (tasks.keys.length < MOST_AT_ONCE) {
      const next = await agreementPdf.findFirst({
        where: { dueAt: { not: null }, roomId: { notIn: tasks.keys } },
        orderBy: { dueAt: "asc" },
      });
      if (!next) break;
      const { roomId, version, dueAt, failures } = next;
      if (Number(dueAt) > Date.now()) return Number(dueAt);
      tasks.open(roomId, () => attempt(services, { roomId, version }, failures));
    }
    return Infinity;
  }
  const bringForward = (ms: number): Promise<unknown> => services.db.prisma.$executeRaw`
    UPDATE "AgreementPdf" SET "dueAt" = "dueAt" - ${ms} * interval '1 ms', "retryAt" = "retryAt" - ${ms} * interval '1 ms'
    WHERE "fileId" IS NULL`;
  return { name: PDF_JOB, everyMs: 60_000, run, bringForward };
}
