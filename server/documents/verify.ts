import { base64url, compactVerify, createLocalJWKSet, errors, type JSONWebKeySet } from "jose";
import { certificatePayload, type CertificatePayload } from "./document.types";

// The browser and the command line both use this file, so it imports nothing from Node or the rest of the server.

export type Verdict = { payload: CertificatePayload } | { problem: string };

export async function sha256Of(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Base64 has unused bits at its end, so one signature has several spellings. Only the issued spelling is accepted. */
export function isAsIssued(jws: string): boolean {
  const signature = jws.split(".")[2] ?? "";
  return base64url.encode(base64url.decode(signature)) === signature;
}

/** Whether one of the keys signed this certificate. The caller compares the text's `sha256Of` with the payload's. */
export async function verifyCertificate(jws: string, keys: JSONWebKeySet): Promise<Verdict> {
  const changed = { problem: "The signature does not match: the certificate was changed after it was made." };
  try {
    const { payload } = await compactVerify(jws, createLocalJWKSet(keys), { algorithms: ["EdDSA"] });
    return isAsIssued(jws)
      ? { payload: certificatePayload.parse(JSON.parse(new TextDecoder().decode(payload))) }
      : changed;
  } catch (error) {
    if (error instanceof errors.JWSSignatureVerificationFailed) return changed;
    if (error instanceof errors.JWKSNoMatchingKey)
      return { problem: "None of these keys signed it. It may be another server's." };
    return { problem: "This is not a whole Parlour certificate." };
  }
}

/** Changes that editors, mail programs and text boxes make by accident, each with a function that undoes it. */
const ACCIDENTAL_CHANGES: Record<string, (text: string) => string>[] = [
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

/** Lists the accidental changes that keep a text from having this SHA-256. With none, its words differ. */
export async function findAccidentalChanges(text: string, sha256: string): Promise<string[]> {
  let candidates = [{ text, changes: [] as string[] }];
  for (const repairs of ACCIDENTAL_CHANGES) {
    const repaired = candidates.flatMap((each) =>
      Object.entries(repairs).map(([change, repair]) => ({
        text: repair(each.text),
        changes: [...each.changes, change],
      })),
    );
    candidates = [...candidates, ...repaired];
  }
  for (const each of candidates.toSorted((one, other) => one.changes.length - other.changes.length)) {
    if ((await sha256Of(new TextEncoder().encode(each.text))) === sha256) return each.changes;
  }
  return [];
}
