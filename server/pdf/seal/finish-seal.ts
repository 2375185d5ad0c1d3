import { ObjectIdentifier, OctetString, Sequence, Set as SetOf } from "asn1js";
import { CompactSign, type JWK } from "jose";
import { Attribute, ContentInfo, SignedAndUnsignedAttributes } from "pkijs";
import { ALGORITHM } from "../../documents/signing-keys";
import { sha256Of } from "../../documents/verify";
import { readSealContents, signatureOf, TIMESTAMP_ATTRIBUTE, toHex, type Bytes } from "../verify/seal-contents";
import { VOUCHER_ATTRIBUTE, type VoucherPayload } from "../verify/voucher";

const UNSIGNED = 1;

async function voucherFor(key: JWK, payload: VoucherPayload): Promise<Buffer> {
  const { kty, crv, x } = key;
  const unsigned = new CompactSign(Buffer.from(JSON.stringify(payload)));
  return Buffer.from(await unsigned.setProtectedHeader({ alg: ALGORITHM, jwk: { kty, crv, x } }).sign(key));
}

/** The attribute goes through its bytes, because pkijs knows only the objects of its own copy of asn1js. */
function voucherAttribute(voucher: Uint8Array): Attribute {
  const values = new SetOf({ value: [new OctetString({ valueHex: voucher })] });
  return Attribute.fromBER(
    new Sequence({ value: [new ObjectIdentifier({ value: VOUCHER_ATTRIBUTE }), values] }).toBER(),
  );
}

/**
 * Writes the voucher and any timestamp into the seal of `pdf`, in place. `key` is the private key that signed the
 * agreement's certificate.
 */
export async function finishSeal(
  pdf: Bytes,
  key: JWK,
  timestampOf: (signature: ArrayBuffer) => Promise<ContentInfo> | null,
): Promise<void> {
  const { start, digits, signedData, signer } = readSealContents(pdf);
  const token = await timestampOf(signatureOf(signer));
  const timestamps = token ? [new Attribute({ type: TIMESTAMP_ATTRIBUTE, values: [token.toSchema()] })] : [];

  function write(voucher: Uint8Array): void {
    // DER sorts a set by its members' bytes, which puts the shorter attribute first.
    const attributes = [voucherAttribute(voucher), ...timestamps];
    signer.unsignedAttrs = new SignedAndUnsignedAttributes({ type: UNSIGNED, attributes });
    const contents = new ContentInfo({ contentType: ContentInfo.SIGNED_DATA, content: signedData.toSchema(true) });
    const written = toHex(new Uint8Array(contents.toSchema().toBER()));
    if (written.length > digits.length) throw new Error("The seal does not fit in the room that was left for it.");
    pdf.set(Buffer.from(written.padEnd(digits.length, "0")), start);
  }

  // The voucher signs the file as it is with zeros in the voucher's place, so a trial voucher gives their number.
  write(new Uint8Array((await voucherFor(key, { pdfSha256: "0".repeat(64) })).length));
  write(await voucherFor(key, { pdfSha256: await sha256Of(pdf) }));
}
