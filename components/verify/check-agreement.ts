import { z } from "zod";
import type { CertificatePayload } from "@/server/documents/document.types";
import { sha256Of, verifyCertificate } from "@/server/documents/verify";

type Bytes = Uint8Array<ArrayBuffer>;

export type Finding =
  | { outcome: "refused"; problem: string }
  | { outcome: "verified"; payload: CertificatePayload; text: string }
  /** `slips` are all that parts this text from the certified one. With none, its words differ. */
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
const textOf = (bytes: Bytes): string => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

/** What editors, mail and text boxes do to a text, each with the ways to undo it. */
const SLIPS: Record<string, (text: string) => string>[] = [
  {
    "Its lines end in CRLF, and the certified text’s end in LF.": (text) => text.replaceAll("\r\n", "\n"),
    "Its lines end in LF, and the certified text’s end in CRLF.": (text) => text.replace(/\r?\n/g, "\r\n"),
  },
  {
    "It starts with a byte order mark (BOM), which the certified text lacks.": (text) => text.replace(/^\uFEFF/, ""),
    "It lacks the byte order mark (BOM) that the certified text starts with.": (text) => `\uFEFF${text}`,
  },
  {
    "It has a newline at its end, which the certified text lacks.": (text) => text.replace(/\r?\n$/, ""),
    "It lacks the newline at the end of the certified text.": (text) => text + (text.includes("\r\n") ? "\r\n" : "\n"),
  },
];

async function slipsBetween(text: string, sha256: string): Promise<string[]> {
  let candidates = [{ text, slips: [] as string[] }];
  for (const repairs of SLIPS) {
    const repaired = candidates.flatMap((each) =>
      Object.entries(repairs).map(([slip, repair]) => ({ text: repair(each.text), slips: [...each.slips, slip] })),
    );
    candidates = [...candidates, ...repaired];
  }
  for (const each of candidates.toSorted((one, other) => one.slips.length - other.slips.length)) {
    if ((await sha256Of(bytesOf(each.text))) === sha256) return each.slips;
  }
  return [];
}

export async function checkAgreement(given: Record<"certificate" | "text" | "keys", Bytes>): Promise<Finding> {
  const keys = fromJson(keySet, textOf(given.keys));
  if (!keys) return { outcome: "refused", problem: "The keys are not a JWKS: JSON with a list named “keys”." };
  const written = textOf(given.certificate);
  const saved = fromJson(savedReply, written);
  // Mail wraps a long line, and a file ends in a newline. Neither is a part of the certificate.
  const verdict = await verifyCertificate((saved?.jws ?? written).replace(/\s/g, ""), keys);
  if ("problem" in verdict) return { outcome: "refused", ...verdict };

  const { payload } = verdict;
  const bytes = given.text.length > 0 ? given.text : bytesOf(saved?.text ?? "");
  if (bytes.length === 0) return { outcome: "refused", problem: "Add the text. A certificate holds only its SHA-256." };
  const [text, sha256] = [textOf(bytes), await sha256Of(bytes)];
  if (sha256 === payload.document.sha256) return { outcome: "verified", payload, text };
  return { outcome: "other_text", payload, sha256, slips: await slipsBetween(text, payload.document.sha256) };
}
