import { base64url, calculateJwkThumbprint } from "jose";
import type { PublicJwk } from "./key.types";

export async function digestOf(data: string | Uint8Array): Promise<Uint8Array> {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : Uint8Array.from(data);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/** A key's fingerprint is its JWK thumbprint (RFC 7638), so any JOSE library can work it out. */
export const fingerprintOf = (key: PublicJwk): Promise<string> => calculateJwkThumbprint(key);

/** The challenge with which a passkey approves: the statement's SHA-256, which has 32 bytes. */
export const approvalChallengeOf = async (statement: string): Promise<string> =>
  base64url.encode(await digestOf(statement));

/**
 * The challenge with which a passkey shows that a browser is its person's. It has over 32 bytes whatever nonce the
 * server chooses, so its answer can never pass for an approval, nor an approval for its answer.
 */
export const browserChallengeOf = (nonce: string): string =>
  base64url.encode(`Parlour: this browser is mine. I approve nothing. ${nonce}`);
