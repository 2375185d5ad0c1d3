import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config";
import type { Database } from "../database/database";
import { StartupError } from "../startup-error";
import { Keyring } from "./keyring";

const keyFileIn = (dataDir: string): string => join(dataDir, "secret.key");

export function storeKey(dataDir: string, key: string): void {
  const file = keyFileIn(dataDir);
  writeFileSync(`${file}.new`, key, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

/** Call it with the database open: its lock on the data folder keeps a second process from writing another key. */
export function generatedKey(dataDir: string): string {
  if (!existsSync(keyFileIn(dataDir))) storeKey(dataDir, randomBytes(32).toString("hex"));
  return readFileSync(keyFileIn(dataDir), "utf8").trim();
}

export function fingerprintOf(keyring: Keyring): string {
  return keyring.hash("fingerprint");
}

/** Stops the start if the key is not the database's own, since every stored token would then fail. */
export async function openKeyring(config: Config, db: Database): Promise<Keyring> {
  const keyring = new Keyring(config.secretKey ?? generatedKey(config.dataDir));
  const fingerprint = fingerprintOf(keyring);
  await db.prisma.installation.createMany({ data: { keyFingerprint: fingerprint }, skipDuplicates: true });
  const { keyFingerprint } = await db.prisma.installation.findFirstOrThrow();
  if (keyFingerprint !== fingerprint) {
    const source = config.secretKey ? "SECRET_KEY" : "The file secret.key in DATA_DIR";
    throw new StartupError(`${source} is not the key that this database was first started with.`);
  }
  return keyring;
}
