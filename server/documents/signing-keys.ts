import { calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK } from "jose";
import type { Transaction } from "../platform/database/database";
import type { SigningKey } from "../platform/database/generated/client";
import { Keyring } from "../platform/secrets/keyring";
import type { Uses } from "../room/services";
import { keySet, type KeySet } from "./document.types";

export const ALGORITHM = "EdDSA";

/** Adds the key that signs from now on. Earlier keys stay published, so that their certificates still verify. */
export async function addSigningKey(db: Transaction, keyring: Keyring): Promise<JWK & { kid: string }> {
  const pair = await generateKeyPair(ALGORITHM, { extractable: true });
  const bare = await exportJWK(pair.publicKey);
  const about = { kid: await calculateJwkThumbprint(bare), alg: ALGORITHM, use: "sig" };
  const privateJwk = { ...(await exportJWK(pair.privateKey)), ...about };
  const publicJwk = { ...bare, ...about } as KeySet["keys"][number];
  await db.signingKey.createMany({
    data: { publicJwk, encryptedPrivate: keyring.encrypt(JSON.stringify(privateJwk)), createdAt: new Date() },
  });
  return privateJwk;
}

/** Returns the newest key, and creates the first on first use. A lock keeps two instances from each creating one. */
export async function signingKey(tx: Transaction, keyring: Keyring): Promise<JWK & { kid: string }> {
  const find = (): Promise<SigningKey | null> => tx.signingKey.findFirst({ orderBy: { serial: "desc" } });
  const newest =
    (await find()) ?? (await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('parlour signing key'))`.then(find));
  return newest
    ? (JSON.parse(keyring.decrypt(newest.encryptedPrivate)) as JWK & { kid: string })
    : addSigningKey(tx, keyring);
}

/** Returns the private key with this `kid`, even if a newer one signs today. */
export async function signingKeyWithId(db: Transaction, keyring: Keyring, kid: string): Promise<JWK> {
  const { encryptedPrivate } = await db.signingKey.findFirstOrThrow({
    where: { publicJwk: { path: ["kid"], equals: kid } },
  });
  return JSON.parse(keyring.decrypt(encryptedPrivate)) as JWK;
}

/** Returns every public key, newest first. */
export function publicKeys({ db, keyring }: Uses<"db" | "keyring">): Promise<KeySet> {
  return db.prisma.$transaction(async (tx) => {
    await signingKey(tx, keyring);
    const rows = await tx.signingKey.findMany({ orderBy: { serial: "desc" }, select: { publicJwk: true } });
    return keySet.parse({ keys: rows.map(({ publicJwk }) => publicJwk) });
  });
}
