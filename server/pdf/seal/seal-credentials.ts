import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Config } from "../../platform/config";
import { StartupError } from "../../platform/startup-error";
import type { Uses } from "../../room/services";
import { sealSignerOf, type SealCredentials } from "./seal-signer";

const ONLY_ROW = { id: 1 };

/** Reads the operator's certificate, if one is set. It is read for each PDF, so a renewed one needs no restart. */
export async function operatorsCredentials({ pdf: { seal } }: Config): Promise<SealCredentials | undefined> {
  if (!seal) return undefined;
  const bytes = await readFile(seal.file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new StartupError(`PDF_SEAL_FILE cannot be read (${code}).`);
  });
  const credentials = { bytes, password: seal.password };
  const { certificate } = await sealSignerOf(credentials).catch(({ message }: Error) => {
    throw new StartupError(
      `PDF_SEAL_FILE must be a .p12 or PEM file with a key and its certificate, which PDF_SEAL_PASSWORD opens (${message.replace(/\s+/g, " ")}).`,
    );
  });
  const { validFrom, validTo } = new X509Certificate(certificate);
  if (Date.now() < Date.parse(validFrom) || Date.now() > Date.parse(validTo))
    throw new StartupError(`PDF_SEAL_FILE has a certificate that is valid only from ${validFrom} to ${validTo}.`);
  return credentials;
}

/** Returns the server's own key, and creates it on first use. If two instances each create one, the first stored wins. */
export async function ownCredentials(
  { db: { prisma }, keyring }: Uses<"db" | "keyring">,
  newKey: () => Promise<string>,
): Promise<SealCredentials> {
  if ((await prisma.sealKey.count()) === 0) {
    const data = { ...ONLY_ROW, encryptedPem: keyring.encrypt(await newKey()) };
    await prisma.sealKey.createMany({ data, skipDuplicates: true });
  }
  const { encryptedPem } = await prisma.sealKey.findUniqueOrThrow({ where: ONLY_ROW });
  return { bytes: Buffer.from(keyring.decrypt(encryptedPem)) };
}
