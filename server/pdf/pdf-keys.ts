import { readChunks } from "../files/chunks";
import type { File } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import type { Uses } from "../room/services";
import type { PdfView } from "./pdf-view";
import type { MadePdf } from "./wait-for-pdf";

// A PDF's key opens that one file for a time. So a link can fetch it, where a header or a cookie cannot be sent.

const HOUR_MS = 3_600_000;

export function pdfKeyFor(keyring: Keyring, { id }: File, lastsMs: number): string {
  const claim = `${id}.${Date.now() + lastsMs}`;
  return `${claim}.${keyring.hash(`PDF key ${claim}`)}`;
}

export function pdfViewOf(keyring: Keyring, { version, warnings, file }: MadePdf): PdfView {
  const { name, size, sha256 } = file;
  return { version, name, size, sha256: sha256 ?? "", warnings, key: pdfKeyFor(keyring, file, HOUR_MS) };
}

export interface OpenedPdf extends Omit<PdfView, "key"> {
  read: (start: number, end: number) => AsyncGenerator<Buffer>;
}

export async function openPdf({ db, keyring }: Uses<"db" | "keyring">, key: string): Promise<OpenedPdf> {
  const [fileId = "", until, ...proof] = key.split(".");
  // Both sides are hashed again, so that the time which comparing takes reveals nothing.
  const isIssued = keyring.hash(proof.join(".")) === keyring.hash(keyring.hash(`PDF key ${fileId}.${until}`));
  const pdf =
    isIssued &&
    Number(until) > Date.now() &&
    (await db.prisma.agreementPdf.findUnique({ where: { fileId }, include: { file: true } }));
  if (!pdf || !pdf.file)
    throw new Refusal("pdf_not_found", "This link has expired or is incomplete, or its agreement was erased.");
  const { name, size, sha256 } = pdf.file;
  const read: OpenedPdf["read"] = (start, end) => readChunks(db, fileId, start, end);
  return { version: pdf.version, name, size, sha256: sha256 ?? "", warnings: pdf.warnings, read };
}
