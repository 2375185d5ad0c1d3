import { createPrivateKey, sign, verify, X509Certificate } from "node:crypto";
import type { Signer as SealSigner } from "@libpdf/core";

/** A private key with its X.509 certificates: PEM text, or a PKCS #12 file. */
export interface SealCredentials {
  bytes: Uint8Array;
  password?: string;
}

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
/** The curves that PDF readers and browsers can all check. */
const CURVES = ["prime256v1", "secp384r1", "secp521r1"];

type KeyAndChain = Pick<SealSigner, "sign"> & { certificates: Uint8Array[] };

function readPem(pem: string, passphrase = ""): KeyAndChain {
  const key = createPrivateKey({ key: pem, passphrase });
  return {
    certificates: Array.from(pem.matchAll(PEM_CERTIFICATE), ([text]) => new X509Certificate(text).raw),
    sign: (data) => Promise.resolve(sign("sha256", data, key)),
  };
}

async function readPkcs12({ bytes, password = "" }: SealCredentials): Promise<KeyAndChain> {
  const { P12Signer } = await import("@libpdf/core");
  const signer = await P12Signer.create(new Uint8Array(bytes), password);
  return { certificates: [signer.certificate, ...signer.certificateChain], sign: signer.sign.bind(signer) };
}

/** Opens the credentials, and finds the certificate that belongs to the key, wherever it stands among the others. */
export async function sealSignerOf(credentials: SealCredentials): Promise<SealSigner> {
  const text = Buffer.from(credentials.bytes).toString("latin1");
  const { certificates, sign } = text.includes("-----BEGIN ")
    ? readPem(text, credentials.password)
    : await readPkcs12(credentials);
  const probe = Buffer.from("probe");
  const signature = await sign(probe, "SHA-256");
  for (const certificate of certificates) {
    const { publicKey } = new X509Certificate(certificate);
    const isRsa = publicKey.asymmetricKeyType === "rsa";
    if (!isRsa && !CURVES.includes(publicKey.asymmetricKeyDetails?.namedCurve ?? "")) continue;
    if (!verify("sha256", probe, publicKey, signature)) continue;
    return {
      sign,
      certificate: new Uint8Array(certificate),
      certificateChain: certificates.filter((each) => each !== certificate).map((each) => new Uint8Array(each)),
      keyType: isRsa ? "RSA" : "EC",
      signatureAlgorithm: isRsa ? "RSASSA-PKCS1-v1_5" : "ECDSA",
    };
  }
  throw new Error("It has no certificate for its key, or the key is not RSA, P-256, P-384 or P-521");
}
