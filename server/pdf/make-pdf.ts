import { buffer } from "node:stream/consumers";
import { decodeProtectedHeader } from "jose";
import { signingKeyWithId } from "../documents/signing-keys";
import { readChunks } from "../files/chunks";
import { readSnapshot } from "../platform/database/database";
import type { Attachment } from "../room/log/attachments";
import type { Uses } from "../room/services";
import { findAgreedVersion, type VersionRef } from "./agreed-version";
import { newSealKeyTask, printAgreementTask } from "./pdf-tasks";
import { PDF_LIMITS } from "./pdf.types";
import type { Printed, PrintOrder } from "./print-agreement";
import { operatorsCredentials, ownCredentials } from "./seal/seal-credentials";

export type PdfMaking = Uses<"background" | "config" | "db" | "keyring">;

/** All PDFs take turns in the background as one client, which leaves a process to the people who upload files. */
const CLIENT = "PDFs";

/** Its message says what the authority did, which is only for the operator's log. */
export class TimestampFailed extends Error {}

/** Reads the files that fit in the PDF. */
async function readFiles({ db }: Uses<"db">, roomId: string, approved: Attachment[]): Promise<PrintOrder["files"]> {
  const { _sum: earlier } = await db.prisma.agreementPdf.aggregate({ where: { roomId }, _sum: { size: true } });
  let bytesLeft = Math.min(PDF_LIMITS.attachedBytes, PDF_LIMITS.attachedBytesPerRoom - (earlier.size ?? 0));
  const files: PrintOrder["files"] = [];
  for (const { id, size, type } of approved) {
    const fits = size <= bytesLeft;
    files.push(fits ? { bytes: await buffer(readChunks(db, id, 0, size)), type } : null);
    if (fits) bytesLeft -= size;
  }
  return files;
}

/** Makes the finished PDF of an agreed version. Returns null if the version has been erased. */
export async function makePdf(services: PdfMaking, ref: VersionRef): Promise<Printed | null> {
  const { background, config, db, keyring } = services;
  const { roomId } = ref;
  const agreed = await readSnapshot(db, (tx) => findAgreedVersion(tx, ref));
  if (!agreed) return null;
  const credentials =
    (await operatorsCredentials(config)) ??
    (await ownCredentials(services, () => background.run(newSealKeyTask, CLIENT, null)));
  const files = await readFiles(services, roomId, agreed.files);
  const { fontFolders, timestampUrl } = config.pdf;
  const printed = await background.run(printAgreementTask, CLIENT, {
    ...agreed,
    roomId,
    files,
    fontFolders,
    credentials,
  });

  // The rest only waits and hashes. It stays here, so that a slow authority does not hold the background process.
  const [{ finishSeal }, { fetchTimestamp }] = await Promise.all([
    import("./seal/finish-seal"),
    import("./seal/timestamp"),
  ]);
  const key = await signingKeyWithId(db.prisma, keyring, String(decodeProtectedHeader(agreed.jws).kid));
  await finishSeal(printed.pdf, key, (signature) =>
    timestampUrl
      ? fetchTimestamp(timestampUrl, signature).catch((error: unknown) => {
          throw new TimestampFailed(`TIMESTAMP_URL gave no usable timestamp. ${(error as Error).message}`);
        })
      : null,
  );
  return printed;
}
