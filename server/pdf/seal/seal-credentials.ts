import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Config } from "../../platform/config";
import type { Transaction } from "../../platform/database/database";
import { StartupError } from "../../platform/startup-error";
import type { Uses } from "../../room/services";
import { sealSignerOf, type SealCredentials } from "./seal-signer";

const ONLY_ROW = { id: 1 };

function certificateIn(credentials: SealCredentials): X509Certificate {
  if (!credentials.pem.includes("-----BEGIN "))
    throw new StartupError("PDF_SEAL_FILE must be PEM. To convert a .p12: `openssl pkcs12 -in FILE -out seal.pem`.");
  try {
    return new X509Certificate(sealSignerOf(credentials).certificate);
  } catch (error) {
    const needs = "must hold a certificate and its key, which PDF_SEAL_PASSWORD opens if it is encrypted";
    throw new StartupError(`PDF_SEAL_FILE ${needs} (${(error as Error).message}).`);
  }
}

/** Reads the operator's certificate, if one is set. It is read for each PDF, so a renewed one needs no restart. */
export async function operatorsCredentials({ pdf: { seal } }: Config): Promise<SealCredentials | undefined> {
  if (!seal) return undefined;
  const pem = await readFile(seal.file, "utf8").catch((error: unknown) => {
    throw new StartupError(`PDF_SEAL_FILE cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  });
  const credentials = { pem, password: seal.password };
  const { validFrom, validTo } = certificateIn(credentials);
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
  return { pem: keyring.decrypt(encryptedPem) };
}

/** Erases the server's own key, so that the next PDF makes a new one. Each earlier PDF holds its own certificate. */
export async function retireSealKey(tx: Transaction): Promise<void> {
  await tx.sealKey.deleteMany();
}
