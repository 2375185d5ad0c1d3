import { createPrivateKey, sign, X509Certificate } from "node:crypto";
import type { Signer as SealSigner } from "@libpdf/core";

/** A private key with its X.509 certificates, in any order. */
export interface SealCredentials {
  pem: string;
  password?: string;
}

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
/** The curves that PDF readers and browsers can all check. */
const CURVES = ["prime256v1", "secp384r1", "secp521r1"];

/** Opens the key, and finds its certificate among the others. */
export function sealSignerOf({ pem, password = "" }: SealCredentials): SealSigner {
  const key = createPrivateKey({ key: pem, passphrase: password });
  const isRsa = key.asymmetricKeyType === "rsa";
  if (!isRsa && !CURVES.includes(key.asymmetricKeyDetails?.namedCurve ?? ""))
    throw new Error("The key is not RSA, P-256, P-384 or P-521");
  const certificates = Array.from(pem.matchAll(PEM_CERTIFICATE), ([text]) => new X509Certificate(text));
  const own = certificates.find((each) => each.checkPrivateKey(key));
  if (!own) throw new Error("No certificate belongs to the key");
  return {
    certificate: new Uint8Array(own.raw),
    certificateChain: certificates.filter((each) => each !== own).map(({ raw }) => new Uint8Array(raw)),
    keyType: isRsa ? "RSA" : "EC",
    signatureAlgorithm: isRsa ? "RSASSA-PKCS1-v1_5" : "ECDSA",
    sign: (data, digest) => Promise.resolve(sign(digest, data, key)),
  };
}
