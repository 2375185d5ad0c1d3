import "reflect-metadata";
import { KeyUsageFlags, KeyUsagesExtension, PemConverter, X509CertificateGenerator } from "@peculiar/x509";

// Keep @peculiar/x509 at the version that @simplewebauthn/server uses: two copies in one process break each other.

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
/** RFC 5280 (§4.1.2.5) gives this date to a certificate that does not expire. */
const NEVER = new Date("9999-12-31T23:59:59Z");

/** Makes a key with a self-signed certificate, and returns both as PEM. */
export async function newSealKey(): Promise<string> {
  const keys = await crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: "CN=Parlour server",
    keys,
    signingAlgorithm: ALGORITHM,
    notAfter: NEVER,
    extensions: [new KeyUsagesExtension(KeyUsageFlags.digitalSignature | KeyUsageFlags.nonRepudiation, true)],
  });
  const privateKey = PemConverter.encode(await crypto.subtle.exportKey("pkcs8", keys.privateKey), "PRIVATE KEY");
  return `${privateKey}\n${certificate.toString("pem")}\n`;
}
