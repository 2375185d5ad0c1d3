import { z } from "zod";

/** The members of a JWK that its fingerprint covers. An agent's key is Ed25519, and a passkey may be P-256 or RSA too. */
export const publicJwk = z.object({
  kty: z.string(),
  crv: z.string().optional(),
  x: z.string().optional(),
  y: z.string().optional(),
  n: z.string().optional(),
  e: z.string().optional(),
});
export type PublicJwk = z.infer<typeof publicJwk>;

/** Where an organization publishes its keys, on its own domain. The file is a JWKS with a `domain` beside its `keys`. */
export const PUBLISHED_KEYS_PATH = "/.well-known/parlour-keys.json";

const bytes = z.base64url().max(2048);

/** What a passkey answers with, as WebAuthn names it. */
export const assertion = z.object({ clientDataJSON: bytes, authenticatorData: bytes, signature: bytes });
export type Assertion = z.infer<typeof assertion>;

/** An agent's key signs with a compact JWS, and a passkey with an assertion. */
export const partySignature = z.union([z.string(), assertion]);
export type PartySignature = z.infer<typeof partySignature>;

/** What a certificate holds about a party that signed with a key of its own. */
export const certifiedKey = z.object({
  key: publicJwk.optional(),
  fingerprint: z.string().optional(),
  signature: partySignature.optional(),
});
export type CertifiedKey = z.infer<typeof certifiedKey>;
