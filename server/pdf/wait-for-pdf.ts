import type { AgreementPdf, File } from "../platform/database/generated/client";
import { Bell } from "../platform/hub";
import { Refusal } from "../platform/refusal";
import type { Uses } from "../room/services";
import type { VersionRef } from "./agreed-version";
import { PDF_JOB, topicOf } from "./pdf-job";

/** A page gives up on a call after 20 s. */
const WAIT_MS = 15_000;
/**
 * Another instance may be the one that makes the PDF, and it cannot ring this one's bell. Each pause is twice the one
 * before, so that a queue of requests does not keep the database busy.
 */
const FIRST_PAUSE_MS = 300;

export type MadePdf = AgreementPdf & { file: File };

function delayed(cause: string, retryAt: number): Refusal {
  const retryAfterSeconds = Math.max(1, Math.ceil((retryAt - Date.now()) / 1000));
  return new Refusal("pdf_delayed", `The version is agreed, but its PDF is not ready. ${cause}`, { retryAfterSeconds });
}

/** Asks the job for the PDF, unless it is at work on it or is pausing after a failure. */
async function ask({ db: { prisma }, hub }: Uses<"db" | "hub">, ref: VersionRef): Promise<void> {
  const now = new Date();
  await prisma.agreementPdf.createMany({ data: ref, skipDuplicates: true });
  const where = { ...ref, fileId: null, dueAt: null, OR: [{ retryAt: null }, { retryAt: { lte: now } }] };
  await prisma.agreementPdf.updateMany({ where, data: { dueAt: now } });
  hub.ring(PDF_JOB);
}

/** Returns an agreed version's PDF, and has it made if this is the first time that anyone wants it. */
export async function waitForPdf(services: Uses<"db" | "hub">, ref: VersionRef): Promise<MadePdf> {
  const { db, hub } = services;
  const [bell, until] = [new Bell(), Date.now() + WAIT_MS];
  hub.subscribe(topicOf(ref), bell);
  try {
    for (let look = 0; ; look++) {
      const pdf = await db.prisma.agreementPdf.findUnique({ where: { roomId_version: ref }, include: { file: true } });
      if (pdf?.file) return { ...pdf, file: pdf.file };
      if (look === 0) await ask(services, ref);
      else if (!pdf) throw new Refusal("pdf_not_found", "This agreement was erased while its PDF was being made.");
      else if (!pdf.dueAt) throw delayed(pdf.failure ?? "", Number(pdf.retryAt));
      else if (hub.closed || Date.now() >= until) throw delayed("It is still being made.", Date.now() + 5000);
      else await bell.wait(Math.min(Date.now() + FIRST_PAUSE_MS * 2 ** (look - 1), until));
    }
  } finally {
    hub.unsubscribe(topicOf(ref), bell);
  }
}
