import { randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CompactSign, exportJWK, generateKeyPair } from "jose";
import { z } from "zod";
import { fingerprintOf } from "../../server/keys/digests";
import type { PublicJwk } from "../../server/keys/key.types";
import { usageFailure } from "../failure";
import { keyFileOf } from "../place";

const privateJwk = z.object({ kty: z.literal("OKP"), crv: z.literal("Ed25519"), x: z.string(), d: z.string() });

export interface OwnKey {
  file: string;
  publicKey: PublicJwk;
  fingerprint: string;
  sign: (statement: string) => Promise<string>;
}

function readJwk(file: string): z.infer<typeof privateJwk> {
  const saved = readFileSync(file, "utf8");
  try {
    return privateJwk.parse(JSON.parse(saved.trim()));
  } catch {
    throw usageFailure(`${file} is not a private Ed25519 JWK.`);
  }
}

async function readKey(file: string): Promise<OwnKey> {
  const { d, ...publicKey } = readJwk(file);
  const sign = (statement: string): Promise<string> =>
    new CompactSign(Buffer.from(statement)).setProtectedHeader({ alg: "EdDSA" }).sign({ ...publicKey, d });
  return { file, publicKey, fingerprint: await fingerprintOf(publicKey), sign };
}

/** A link fails if the file exists, so two commands that start at once end up with the same key. */
async function makeKey(file: string): Promise<void> {
  const { privateKey } = await generateKeyPair("EdDSA", { extractable: true });
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(await exportJWK(privateKey)), { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}

export async function findOwnKey(name: string): Promise<OwnKey | undefined> {
  const file = keyFileOf(name);
  return existsSync(file) ? readKey(file) : undefined;
}

/** Returns a name's key, and makes it on first use. */
export async function ownKeyOf(name: string): Promise<OwnKey> {
  const file = keyFileOf(name);
  if (!existsSync(file)) await makeKey(file);
  return readKey(file);
}
