import { ContentInfo } from "pkijs";
import type { CertificatePayload, CertifiedFile } from "../../documents/document.types";
import { sha256Of, verifyCertificate } from "../../documents/verify";
import { checkSignatures } from "../../keys/check-signatures";
import type { KnownKeys } from "../../keys/known-keys";
import { ATTACHED, PDF_LIMITS } from "../pdf.types";
import { isPdf, TOO_LARGE, type PdfFindings, type SealFindings } from "./pdf-findings";
import { readAttachments, type Attached } from "./read-attachments";
import {
  CHANGED,
  nameOn,
  NotVerified,
  readSealContents,
  readTimestamp,
  signatureOf,
  signerOf,
  TIMESTAMP_ATTRIBUTE,
  unsignedAttributeOf,
  type Bytes,
  type SealContents,
} from "./seal-contents";
import { checkVoucher, type VouchingKey } from "./voucher";

// The browser and the command line both use this folder, so it imports nothing from Node, and fetches nothing.

/** Several times the longest document or certificate, in any script. */
const MOST_TEXT_BYTES = 4 * 2 ** 20;

/** What the person who checks knows already. None of it may have come with the file. */
export interface TrustedKeys {
  /** Without them, the findings show only that the file agrees with itself, and not who made it. */
  serverKeys?: { keys: Record<string, unknown>[] };
  partyKeys?: KnownKeys[];
}

async function checkSeal(pdf: Bytes, { start, digits, signedData, signer }: SealContents): Promise<SealFindings> {
  const covered = new Blob([pdf.subarray(0, start - 1), pdf.subarray(start + digits.length + 1)]);
  const certificate = await signerOf(signedData, await covered.arrayBuffer());
  if (!certificate) throw new NotVerified(CHANGED);
  const token = unsignedAttributeOf(signer, TIMESTAMP_ATTRIBUTE);
  if (!token) return { name: nameOn(certificate) };
  const timestamp = await readTimestamp(new ContentInfo({ schema: token }), signatureOf(signer));
  if (!timestamp) throw new NotVerified(CHANGED);
  return { name: nameOn(certificate), timestamp: { at: timestamp.at.toISOString(), by: nameOn(timestamp.authority) } };
}

function required(attached: Map<string, Attached>, name: string): Promise<Bytes> {
  const read = attached.get(name);
  if (!read) throw new NotVerified(`The PDF lacks its attachment ${name}.`);
  return read(MOST_TEXT_BYTES);
}

async function checkCertificate(jws: string, key: VouchingKey): Promise<CertificatePayload> {
  const verdict = await verifyCertificate(jws, { keys: [key] });
  if ("payload" in verdict) return verdict.payload;
  throw new NotVerified("The PDF was not made with the key that signed the certificate inside it.");
}

/** Refuses any attachment that the parties did not approve. Returns the approved files that are not attached. */
async function checkFiles(attached: Map<string, Attached>, certified: CertifiedFile[]): Promise<CertifiedFile[]> {
  const found = new Set<CertifiedFile>();
  let bytesLeft: number = PDF_LIMITS.attachedBytes;
  for (const [name, read] of attached) {
    if (name === ATTACHED.certificate || name === ATTACHED.text) continue;
    const file = certified[Number(/^(\d+)-/.exec(name)?.[1]) - 1];
    if (!file || found.has(file) || (await sha256Of(await read(Math.min(file.size, bytesLeft)))) !== file.sha256)
      throw new NotVerified("The PDF has an attached file that the parties did not approve.");
    found.add(file);
    bytesLeft -= file.size;
  }
  return certified.filter((file) => file.size > 0 && !found.has(file));
}

async function examine(pdf: Bytes, { serverKeys, partyKeys }: TrustedKeys): Promise<PdfFindings> {
  if (pdf.length > PDF_LIMITS.bytes) throw new NotVerified(TOO_LARGE);
  if (!isPdf(pdf)) throw new NotVerified("This is not a PDF.");
  const contents = readSealContents(pdf);
  const seal = await checkSeal(pdf, contents);
  const key = await checkVoucher(pdf, contents);
  if (serverKeys && !serverKeys.keys.some(({ x }) => x === key.x))
    throw new NotVerified("None of these keys made this PDF. It may be another server's, or a forgery.");

  // The PDF's own structure is parsed only now, so that a changed or a stranger's file never reaches the parser.
  const attached = await readAttachments(pdf);
  const jws = new TextDecoder().decode(await required(attached, ATTACHED.certificate));
  const payload = await checkCertificate(jws, key);
  const textBytes = await required(attached, ATTACHED.text);
  if ((await sha256Of(textBytes)) !== payload.document.sha256)
    throw new NotVerified("The attached text is not the text that the certificate names.");
  const signatures = await checkSignatures(payload, partyKeys);
  if (signatures.problems.length > 0) throw new NotVerified(signatures.problems.join(" "));
  return {
    jws,
    signatures,
    payload,
    text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(textBytes),
    notAttached: await checkFiles(attached, payload.document.files),
    seal,
    keyId: key.kid,
    isKeyKnown: serverKeys !== undefined,
  };
}

/** Checks an agreement's PDF: its seal, its certificate, its text, its files and each party's own signature. */
export async function verifyPdf(pdf: Bytes, trusted: TrustedKeys): Promise<PdfFindings | { problem: string }> {
  try {
    return await examine(pdf, trusted);
  } catch (error) {
    return { problem: error instanceof NotVerified ? error.message : "The file is damaged, or was changed." };
  }
}
