import { calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK } from "jose";
import type { Transaction } from "../platform/database/database";
import { Keyring } from "../platform/secrets/keyring";
import type { Uses } from "../room/services";
import { keySet, type KeySet } from "./document.types";

export const ALGORITHM = "EdDSA";

/** It signs from now on. The earlier ones stay published, so that their certificates still verify. */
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

/** The first use makes the first key. Instances take turns at that, so they all have the same. */
export async function signingKey(tx: Transaction, keyring: Keyring): Promise<JWK & { kid: string }> {
  if ((await tx.signingKey.count()) === 0)
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('parlour signing key'))`;
  const newest = await tx.signingKey.findFirst({ orderBy: { serial: "desc" } });
  return newest
    ? (JSON.parse(keyring.decrypt(newest.encryptedPrivate)) as JWK & { kid: string })
    : addSigningKey(tx, keyring);
}

/** Newest first. */
export function publicKeys({ db, keyring }: Uses<"db" | "keyring">): Promise<KeySet> {
  return db.prisma.$transaction(async (tx) => {
    await signingKey(tx, keyring);
    const rows = await tx.signingKey.findMany({ orderBy: { serial: "desc" }, select: { publicJwk: true } });
    return keySet.parse({ keys: rows.map(({ publicJwk }) => publicJwk) });
  });
}
