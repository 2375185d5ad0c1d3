import { calculateJwkThumbprint, compactVerify, decodeProtectedHeader } from "jose";
import type { OctetString } from "asn1js";
import { z } from "zod";
import { isAsIssued, sha256Of } from "../../documents/verify";
import { CHANGED, NotVerified, toHex, unsignedAttributeOf, type Bytes, type SealContents } from "./seal-contents";

// Anyone can put a seal on a PDF, and a seal leaves parts of itself unsigned. So the key that signed the agreement's
// certificate also signs the finished file, seal included. That signature is the voucher: a compact JWS that stands
// among the seal's unsigned attributes, where PDF readers ignore it.

/** An identifier made from a random UUID, under the arc that Microsoft opens to everyone for that. */
export const VOUCHER_ATTRIBUTE = "1.2.840.113556.1.8000.2554.41903.27146.51862.19740.44361.9215473.6830219";

/** `pdfSha256` is the digest of the whole file, with zeros in place of the voucher's own digits. */
const voucherPayload = z.object({ pdfSha256: z.string() });
export type VoucherPayload = z.infer<typeof voucherPayload>;

const publicKey = z.object({ kty: z.literal("OKP"), crv: z.literal("Ed25519"), x: z.string() });
export type VouchingKey = z.infer<typeof publicKey> & { kid: string };

const ZERO = "0".charCodeAt(0);

/** Checks the voucher with the key that it names, and returns that key. Whose key it is remains to be checked. */
export async function checkVoucher(pdf: Bytes, { start, digits, signer }: SealContents): Promise<VouchingKey> {
  const attribute = unsignedAttributeOf(signer, VOUCHER_ATTRIBUTE) as OctetString | undefined;
  if (!attribute) throw new NotVerified("This PDF has a seal, but no Parlour server has vouched for it.");
  const bytes = new Uint8Array(attribute.getValue());
  const jws = new TextDecoder().decode(bytes);
  const key = publicKey.parse(decodeProtectedHeader(jws).jwk);
  const { payload } = await compactVerify(jws, { ...key }, { algorithms: ["EdDSA"] });
  const { pdfSha256 } = voucherPayload.parse(JSON.parse(new TextDecoder().decode(payload)));

  const at = digits.indexOf(toHex(bytes));
  if (at === -1 || !isAsIssued(jws)) throw new NotVerified(CHANGED);
  const blanked = new Uint8Array(pdf).fill(ZERO, start + at, start + at + bytes.length * 2);
  if ((await sha256Of(blanked)) !== pdfSha256) throw new NotVerified(CHANGED);
  return { ...key, kid: await calculateJwkThumbprint(key) };
}
