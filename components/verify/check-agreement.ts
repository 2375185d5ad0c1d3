import { z } from "zod";
import type { CertificatePayload } from "@/server/documents/document.types";
import { sha256Of, findAccidentalChanges, verifyCertificate } from "@/server/documents/verify";
import { checkSignatures, type SignatureReport } from "@/server/keys/check-signatures";
import type { KnownKeys } from "@/server/keys/known-keys";
import type { PdfFindings } from "@/server/pdf/verify/pdf-findings";

type Bytes = Uint8Array<ArrayBuffer>;

export interface Sound {
  payload: CertificatePayload;
  text: string;
  signatures: SignatureReport;
  pdf?: PdfFindings;
}

export type Finding =
  | { outcome: "refused" | "unchecked"; problem: string }
  /** A PDF has an unknown maker if it is sound, but there were no keys from the server to compare with its own. */
  | ({ outcome: "verified" | "unknown_maker" } & Sound)
  /** `slips` lists accidental differences, such as line endings. If it is empty, the words themselves differ. */
  | { outcome: "other_text"; payload: CertificatePayload; sha256: string; slips: string[] };

const keySet = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });
/** What `GET /certificate` answers, which people save whole. */
const savedReply = z.object({ jws: z.string(), text: z.string().optional() });

function fromJson<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(json.trim()));
  } catch {
    return undefined;
  }
}

export const bytesOf = (text: string): Bytes => new TextEncoder().encode(text);
export const textOf = (bytes: Bytes): string => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

export const keysIn = (bytes: Bytes): z.infer<typeof keySet> | undefined => fromJson(keySet, textOf(bytes));
export const NOT_KEYS = "The keys are not a JWKS: JSON with a list named “keys”.";

export async function checkAgreement(
  given: Record<"certificate" | "text" | "keys", Bytes>,
  known: KnownKeys[] = [],
): Promise<Finding> {
  const keys = keysIn(given.keys);
  if (!keys) return { outcome: "refused", problem: NOT_KEYS };
  const written = textOf(given.certificate);
  const saved = fromJson(savedReply, written);
  // Mail wraps a long line, and a file ends in a newline. Neither is a part of the certificate.
  const verdict = await verifyCertificate((saved?.jws ?? written).replace(/\s/g, ""), keys);
  if ("problem" in verdict) return { outcome: "refused", ...verdict };

  const { payload } = verdict;
  const signatures = await checkSignatures(payload, known);
  if (signatures.problems.length > 0) return { outcome: "refused", problem: signatures.problems.join(" ") };
  const bytes = given.text.length > 0 ? given.text : bytesOf(saved?.text ?? "");
  if (bytes.length === 0) return { outcome: "refused", problem: "Add the text. A certificate holds only its SHA-256." };
  const [text, sha256] = [textOf(bytes), await sha256Of(bytes)];
  if (sha256 === payload.document.sha256) return { outcome: "verified", payload, text, signatures };
  return { outcome: "other_text", payload, sha256, slips: await findAccidentalChanges(text, payload.document.sha256) };
}
