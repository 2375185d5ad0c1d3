import { PDF } from "@libpdf/core";
import { sealSignerOf, type SealCredentials } from "./seal-signer";

/** Room for the signature, the voucher and a timestamp, beside the certificates. */
const SPARE_BYTES = 20 * 1024;

/** Adds a PAdES seal over the whole file. `finishSeal` must complete it before anyone gets the file. */
export async function addSeal(pdf: Uint8Array, credentials: SealCredentials): Promise<Uint8Array> {
  const signer = sealSignerOf(credentials);
  const certificates = [signer.certificate, ...(signer.certificateChain ?? [])];
  const estimatedSize = certificates.reduce((sum, { length }) => sum + length, SPARE_BYTES);
  const document = await PDF.load(pdf);
  return (await document.sign({ signer, subFilter: "ETSI.CAdES.detached", estimatedSize })).bytes;
}
