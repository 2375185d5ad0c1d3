import { decodeJwt } from "jose";
import type { CertificatePayload } from "../../documents/document.types";
import { readSnapshot } from "../../platform/database/database";
import type { PdfMail } from "../../platform/database/generated/client";
import type { BackgroundTasks, Job } from "../../platform/jobs";
import { canMail, sendMail } from "../../platform/mail";
import { isRefusal } from "../../platform/refusal";
import type { Uses } from "../../room/services";
import { findAgreedVersion } from "../agreed-version";
import { PDF_LIMITS } from "../pdf.types";
import { waitForPdf } from "../wait-for-pdf";
import { pdfLetter } from "./pdf-letter";

export const PDF_MAIL_JOB = "mail PDFs";

const MINUTE = 60_000;
const MOST_AT_ONCE = 4;
/** This is longer than a mail server may take, so that no second instance sends the same mail meanwhile. */
const LEASE_MS = 20 * MINUTE;
const RETRY_MS = { first: MINUTE / 2, longest: 60 * MINUTE, inAll: 7 * 24 * 60 * MINUTE };
/** SMTP's reply for a mail that is too large. */
const TOO_LARGE = 552;

type Mailing = Uses<"config" | "db" | "hub" | "keyring" | "log">;

async function send(services: Mailing, mail: PdfMail): Promise<"ended" | "later" | "as a link"> {
  const { config, db, keyring } = services;
  const ref = { roomId: mail.roomId, version: mail.version };
  const pdf = await waitForPdf(services, ref).catch((error: unknown) => {
    if (isRefusal(error)) return null;
    throw error;
  });
  const agreed = pdf && (await readSnapshot(db, (tx) => findAgreedVersion(tx, ref)));
  if (!agreed) return "later";
  const certificate = decodeJwt<CertificatePayload>(agreed.jws);
  const origin = config.publicUrl ?? certificate.iss;
  if (!canMail(config, origin)) return "later";
  const asLink = mail.asLink || pdf.size > PDF_LIMITS.mailedBytes;
  const failure = await sendMail(services, {
    ...(await pdfLetter(services, { origin, certificate, pdf, asLink })),
    to: keyring.decrypt(mail.encryptedAddress),
    // The id is the same at every attempt, so that a mailbox can drop a repeat.
    messageId: `<${mail.id}@${new URL(origin).hostname}>`,
  });
  if (!failure || failure.refused === "mailbox") return "ended";
  if (!failure.refused && failure.responseCode !== TOO_LARGE) return "later";
  return asLink ? "ended" : "as a link";
}

async function attempt(services: Mailing, mail: PdfMail): Promise<void> {
  const { pdfMail } = services.db.prisma;
  const { id, dueAt, attempts, createdAt } = mail;
  const lease = { dueAt: new Date(Date.now() + LEASE_MS) };
  if ((await pdfMail.updateMany({ where: { id, dueAt }, data: lease })).count === 0) return;
  const isTooOld = Date.now() > +createdAt + RETRY_MS.inAll;
  if (isTooOld) services.log.warn({ attempts }, "An agreement's PDF could not be mailed for a week");
  const next = isTooOld ? "ended" : await send(services, mail);
  const retryAt = new Date(Date.now() + Math.min(RETRY_MS.first * 2 ** attempts, RETRY_MS.longest));
  if (next === "ended") await pdfMail.deleteMany({ where: { id } });
  else if (next === "later")
    await pdfMail.updateMany({ where: { id }, data: { dueAt: retryAt, attempts: attempts + 1 } });
  else await pdfMail.updateMany({ where: { id }, data: { dueAt: new Date(), asLink: true } });
}

/** Mails each agreement's PDF to its parties' confirmed addresses. */
export function pdfMailJob(services: Mailing): Job {
  const { prisma } = services.db;
  async function run(tasks: BackgroundTasks): Promise<number> {
    const where = { id: { notIn: tasks.keys } };
    const take = MOST_AT_ONCE - tasks.keys.length;
    for (const mail of await prisma.pdfMail.findMany({ where, orderBy: { dueAt: "asc" }, take })) {
      if (+mail.dueAt > Date.now()) return +mail.dueAt;
      tasks.open(mail.id, () => attempt(services, mail));
    }
    return Infinity;
  }
  const bringForward = (ms: number): Promise<unknown> =>
    prisma.$executeRaw`UPDATE "PdfMail" SET "dueAt" = "dueAt" - ${ms} * interval '1 ms'`;
  return { name: PDF_MAIL_JOB, everyMs: MINUTE, run, bringForward };
}
