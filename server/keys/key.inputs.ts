import { base64url } from "jose";
import { z } from "zod";
import { jsonInText } from "../platform/json-text";
import { roomRef } from "../room/room.inputs";
import { assertion, type PublicJwk } from "./key.types";
import { KEY_LIMITS } from "./limits";

const PRIME = 2n ** 255n - 19n;

/** Anyone can sign for one of Ed25519's eight points of small order, so its holder could deny every signature. */
function isWeak(x: string): boolean {
  const y = base64url.decode(x).reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n) % 2n ** 255n;
  const ofOrderEight = 121666n * (2n * y ** 2n - 1n) - 121665n * y ** 4n;
  return y >= PRIME || (y * (y ** 2n - 1n) * ofOrderEight) % PRIME === 0n;
}

const ed25519Jwk = z
  .looseObject(
    {
      kty: z.literal("OKP", "must be OKP, since the key must be an Ed25519 JWK"),
      crv: z.literal("Ed25519"),
      x: z
        .string()
        .regex(/^[\w-]{43}=?$/, { error: "must be 32 bytes in base64url", abort: true })
        .overwrite((x) => base64url.encode(base64url.decode(x)))
        .refine((x) => !isWeak(x), "is a weak key, for which anyone can sign"),
    },
    'must be a JWK, such as {"kty":"OKP","crv":"Ed25519","x":"…"}',
  )
  .refine((key) => !("d" in key), "has a private part, `d`. Make a new key, and send only its `kty`, `crv` and `x`");

/** A form or a query gives the key as JSON in a text. */
export const agentsKey = z
  .preprocess(
    (given: PublicJwk | string) => (typeof given === "string" ? (jsonInText(given) ?? given) : given),
    ed25519Jwk,
  )
  .describe("Your own Ed25519 key, as a public JWK. The seat then approves only with a `signature`.");

const compactJws = z
  .string()
  .trim()
  .max(KEY_LIMITS.signatureCharacters, `must have at most ${KEY_LIMITS.signatureCharacters} characters`)
  .regex(/^[\w-]+\.[\w-]+\.[\w-]+$/, "must be a compact JWS whose payload is the `statement`")
  .refine(
    (jws) => jws.indexOf(".") <= KEY_LIMITS.headerCharacters,
    `must have a header of at most ${KEY_LIMITS.headerCharacters} characters`,
  );

export const signatureField = z
  .union([compactJws, assertion], "must be a compact JWS whose payload is the `statement`")
  .nullish()
  .describe("If the seat has a key: a compact JWS of the document's `statement`. A page sends a passkey's assertion.");

const bytes = z.base64url().max(16_384);

export const passkeyInput = roomRef.extend({
  response: z.object({
    id: z.base64url().max(1400),
    response: z.object({ clientDataJSON: bytes, attestationObject: bytes }),
  }),
});
export type PasskeyInput = z.infer<typeof passkeyInput>;
