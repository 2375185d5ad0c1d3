import type { KeySet } from "../../server/documents/document.types";
import type { PdfFindings } from "../../server/pdf/verify/pdf-findings";
import { verifyPdf } from "../../server/pdf/verify/verify-pdf";
import { Failure } from "../failure";
import { serverOrigin } from "../room-address";
import { inQuotes, print, visible } from "../terminal";
import { notVerified } from "./check-certificate";
import { describePdfFindings, type PdfOptions } from "./describe-pdf";
import { describeSignatures, knownKeysOf } from "./party-signatures";
import { fetchKeys } from "./server-keys";

/** Asks only the user's own server, and only if the PDF names it. A file must not choose whom this command calls. */
async function keysFromOwnServer({ payload }: PdfFindings): Promise<KeySet | undefined> {
  if (payload.iss !== serverOrigin()) return undefined;
  return fetchKeys(payload.iss).catch((error: unknown) => {
    if (error instanceof Failure) return undefined;
    throw error;
  });
}

/** Fails unless the PDF is sound and was made with one of the server's keys. Without keys, it first says what it found. */
export async function checkPdf(
  bytes: Buffer<ArrayBuffer>,
  keys: KeySet | undefined,
  options: PdfOptions,
): Promise<{ findings: PdfFindings; keys: KeySet }> {
  const findings = await verifyPdf(bytes, { serverKeys: keys, partyKeys: await knownKeysOf(options) });
  if ("problem" in findings) throw notVerified(visible(findings.problem));
  if (keys) return { findings, keys };
  const fetched = await keysFromOwnServer(findings);
  if (fetched) return checkPdf(bytes, fetched, options);

  if (!options.json) {
    await print({}, {}, [
      `The file agrees with itself. It says that it comes from ${inQuotes(findings.payload.iss)}.`,
      ...describeSignatures(findings.signatures),
      ...describePdfFindings(findings, options),
    ]);
  }
  throw notVerified(
    "Without the server's keys, anyone could have made this file.",
    "Add --server URL for the server that you know the parties used, or --keys with its saved /.well-known/jwks.json.",
  );
}
