import { base64url, compactVerify } from "jose";
import { z } from "zod";
import { approvalChallengeOf, digestOf } from "./digests";
import type { Assertion, PartySignature, PublicJwk } from "./key.types";

// The server and the verifiers check a signature with the same code, so that none accepts what another refuses. It uses
// only Web Crypto, because it also runs in a browser.

/** `other_words` means that the key did make the signature, but over something else. */
export type SignatureVerdict = "valid" | "other_words" | "invalid";

const PASSKEY_ALGORITHMS: Partial<Record<string, { name: string; namedCurve?: string; hash?: string }>> = {
  EC: { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" },
  RSA: { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" },
  OKP: { name: "Ed25519" },
};

const clientData = z.object({ type: z.literal("webauthn.get"), challenge: z.string(), origin: z.string() });

const HOST_HASH_BYTES = 32;
const USER_PRESENT = 1;
const P256_BYTES = 32;

/** WebAuthn gives an ECDSA signature as two integers in DER, and Web Crypto takes them side by side. */
function sideBySide(der: Uint8Array): Uint8Array {
  const joined = new Uint8Array(2 * P256_BYTES);
  let at = 2;
  for (const end of [P256_BYTES, 2 * P256_BYTES]) {
    const length = der[at + 1] ?? 0;
    const integer = der.subarray(at + 2, at + 2 + length).subarray(-P256_BYTES);
    joined.set(integer, end - integer.length);
    at += 2 + length;
  }
  return joined;
}

/** Returns the challenge that a passkey answered, or null if this key did not make the assertion. */
async function challengeAnswered(key: PublicJwk, given: Assertion): Promise<string | null> {
  const algorithm = PASSKEY_ALGORITHMS[key.kty];
  const [client, authenticator] = [base64url.decode(given.clientDataJSON), base64url.decode(given.authenticatorData)];
  const { challenge, origin } = clientData.parse(JSON.parse(new TextDecoder().decode(client)));
  const isForItsHost = (await digestOf(new URL(origin).hostname)).every((byte, at) => byte === authenticator[at]);
  const wasPresent = ((authenticator[HOST_HASH_BYTES] ?? 0) & USER_PRESENT) !== 0;
  if (!algorithm || !isForItsHost || !wasPresent) return null;
  const signature = base64url.decode(given.signature);
  const isValid = await crypto.subtle.verify(
    algorithm,
    await crypto.subtle.importKey("jwk", key, algorithm, false, ["verify"]),
    Uint8Array.from(key.kty === "EC" ? sideBySide(signature) : signature),
    Uint8Array.from([...authenticator, ...(await digestOf(client))]),
  );
  return isValid ? challenge : null;
}

export async function verifyAssertion(key: PublicJwk, given: Assertion, challenge: string): Promise<SignatureVerdict> {
  const answered = await challengeAnswered(key, given).catch(() => null);
  if (answered === null) return "invalid";
  return answered === challenge ? "valid" : "other_words";
}

export async function verifySignature(
  key: PublicJwk,
  signature: PartySignature,
  statement: string,
): Promise<SignatureVerdict> {
  if (typeof signature !== "string") return verifyAssertion(key, signature, await approvalChallengeOf(statement));
  const signed = await compactVerify(signature, { ...key }, { algorithms: ["EdDSA", "Ed25519"] }).catch(() => null);
  if (!signed) return "invalid";
  return base64url.encode(signed.payload) === base64url.encode(statement) ? "valid" : "other_words";
}
