import type { KnownKeys } from "@/server/keys/known-keys";
import { PDF_LIMITS } from "@/server/pdf/pdf.types";
import { TOO_LARGE } from "@/server/pdf/verify/pdf-findings";
import { keysIn, NOT_KEYS, type Finding } from "./check-agreement";

/** The code that reads a PDF is large, so it is fetched only when it is wanted. */
export const loadPdfVerifier = (): Promise<typeof import("@/server/pdf/verify/verify-pdf")> =>
  import("@/server/pdf/verify/verify-pdf");

export const MOVED = "A file has changed or moved since you chose it. Choose it again.";

/** `keys` is the server's JWKS, or null if it could not be had. */
export async function checkPdf(file: File, keys: Uint8Array<ArrayBuffer> | null, known: KnownKeys[]): Promise<Finding> {
  const refuse = (problem: string): Finding => ({ outcome: "refused", problem });
  if (file.size > PDF_LIMITS.bytes) return refuse(TOO_LARGE);
  const serverKeys = keys ? keysIn(keys) : undefined;
  if (keys && !serverKeys) return refuse(NOT_KEYS);
  const [verifier, bytes] = await Promise.all([
    loadPdfVerifier().catch(() => null),
    file.arrayBuffer().catch(() => null),
  ]);
  if (!bytes) return refuse(MOVED);
  if (!verifier) {
    const problem = "The code that reads a PDF could not be fetched. Go online, reload this page, and try again.";
    return { outcome: "unchecked", problem };
  }
  const pdf = await verifier.verifyPdf(new Uint8Array(bytes), { serverKeys, partyKeys: known });
  if ("problem" in pdf) return refuse(pdf.problem);
  return { outcome: pdf.isKeyKnown ? "verified" : "unknown_maker", ...pdf, pdf };
}
