import { ContentInfo, SignedData, TSTInfo, type Certificate, type SignerInfo } from "pkijs";

// A PDF's seal is a CMS signature (RFC 5652). It stands in the file in hexadecimal, and covers every other byte.

export type Bytes = Uint8Array<ArrayBuffer>;

/** The unsigned attribute that holds an RFC 3161 timestamp of the signature. */
export const TIMESTAMP_ATTRIBUTE = "1.2.840.113549.1.9.16.2.14";
const TIMESTAMP_CONTENT = "1.2.840.113549.1.9.16.1.4";
const COMMON_NAME = "2.5.4.3";

/** The seal's field is in the last part of the file, and takes less than this with all that follows it. */
const TAIL_BYTES = 512 * 1024;
const BYTE_RANGE = /\/ByteRange\s*\[\s*0\s+(\d{1,10})\s+(\d{1,10})\s+(\d{1,10})\s*\]/g;

/** A reason why a file does not verify, in words for the person who checks it. */
export class NotVerified extends Error {}

export const CHANGED = "The file was changed after it got its seal.";

/** Decodes with one character for each byte, so that positions in the text are positions in the bytes. */
const asCharacters = (bytes: Uint8Array): string => new TextDecoder("latin1").decode(bytes);

export const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0").toUpperCase()).join("");

export interface SealContents {
  /** Where the seal's hexadecimal digits begin in the file, and the digits with the zeros that pad them. */
  start: number;
  digits: string;
  signedData: SignedData;
  signer: SignerInfo;
}

/** Finds the seal, and insists that it leaves out nothing of the file but its own digits. */
export function readSealContents(pdf: Bytes): SealContents {
  const found = [...asCharacters(pdf.subarray(-TAIL_BYTES)).matchAll(BYTE_RANGE)].at(-1);
  if (!found) {
    throw new NotVerified(
      "This PDF does not end with a seal. It may have been cut short, added to, printed or saved anew.",
    );
  }
  const [opening = 0, after = 0, rest = 0] = found.slice(1).map(Number);
  if (after + rest < pdf.length)
    throw new NotVerified("Something was added to the file after its seal, such as pages, notes or a signature.");
  if (after + rest > pdf.length) throw new NotVerified("The file is shorter than it was when it got its seal.");
  const leftOut = after - opening < TAIL_BYTES ? asCharacters(pdf.subarray(opening, after)) : "";
  if (!/^<[\dA-F]+>$/i.test(leftOut)) throw new NotVerified(CHANGED);

  const digits = leftOut.slice(1, -1);
  const der = Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const signedData = new SignedData({ schema: ContentInfo.fromBER(der).content });
  const [signer, another] = signedData.signerInfos;
  // A signature that carries its own content would be checked against that, and not against the file.
  if (!signer || another || signedData.encapContentInfo.eContent) throw new NotVerified(CHANGED);
  return { start: opening + 1, digits, signedData, signer };
}

export function unsignedAttributeOf({ unsignedAttrs }: SignerInfo, type: string): unknown {
  return unsignedAttrs?.attributes.find((each) => each.type === type)?.values[0];
}

export const signatureOf = ({ signature }: SignerInfo): ArrayBuffer => signature.getValue();

/** Returns the X.509 certificate whose key signed `data`. Nothing is checked about who issued that certificate. */
export async function signerOf(signedData: SignedData, data: ArrayBuffer): Promise<Certificate | null> {
  const result = await signedData.verify({ signer: 0, data, extendedMode: true }).catch(() => null);
  return (result?.signatureVerified && result.signerCertificate) || null;
}

export function nameOn({ subject: { typesAndValues } }: Certificate): string {
  return (typesAndValues.find(({ type }) => type === COMMON_NAME) ?? typesAndValues[0])?.value.valueBlock.value ?? "";
}

/** Reads a timestamp. Returns null unless it is for this signature, and its authority's own signature holds. */
export async function readTimestamp(
  token: ContentInfo,
  signature: ArrayBuffer,
): Promise<{ at: Date; authority: Certificate } | null> {
  const signedData = new SignedData({ schema: token.content });
  const { eContentType, eContent } = signedData.encapContentInfo;
  // For this type of content, verifying also compares the timestamp's digest with the data.
  const authority = eContentType === TIMESTAMP_CONTENT && (await signerOf(signedData, signature));
  return authority && eContent ? { at: TSTInfo.fromBER(eContent.getValue()).genTime, authority } : null;
}
