import "reflect-metadata";
import {
  BasicConstraintsExtension,
  PemConverter,
  SubjectAlternativeNameExtension,
  X509CertificateGenerator,
  type JsonGeneralName,
} from "@peculiar/x509";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

export interface TlsCertificate {
  /** These two are PEM. */
  key: string;
  cert: string;
  subject: string;
  signingKey: CryptoKey;
}

interface Options {
  hosts?: JsonGeneralName[];
  isAuthority?: boolean;
  /** Without one, the certificate is self-signed. */
  issuer?: TlsCertificate;
}

export async function tlsCertificate(
  name: string,
  { hosts, isAuthority = false, issuer }: Options = {},
): Promise<TlsCertificate> {
  const { privateKey, publicKey } = await crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const subject = `CN=${name}`;
  const certificate = await X509CertificateGenerator.create({
    subject,
    publicKey,
    issuer: issuer?.subject ?? subject,
    signingKey: issuer?.signingKey ?? privateKey,
    signingAlgorithm: ALGORITHM,
    extensions: [
      new BasicConstraintsExtension(isAuthority),
      ...(hosts ? [new SubjectAlternativeNameExtension(hosts)] : []),
    ],
  });
  const key = PemConverter.encode(await crypto.subtle.exportKey("pkcs8", privateKey), "PRIVATE KEY");
  return { key, cert: certificate.toString("pem"), subject, signingKey: privateKey };
}
