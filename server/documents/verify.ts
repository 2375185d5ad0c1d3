import { base64url, compactVerify, createLocalJWKSet, errors, type JSONWebKeySet } from "jose";
import { certificatePayload, type CertificatePayload } from "./document.types";

// The page and the command line both check with this, so it uses nothing of Node's or of the server's.

export type Verdict = { payload: CertificatePayload } | { problem: string };

export async function sha256Of(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Base64 has spare bits at its end, so a signature has several spellings. Only the one that was issued passes. */
function isAsIssued(jws: string): boolean {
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
