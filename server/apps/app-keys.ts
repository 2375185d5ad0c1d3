import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import { newToken } from "../platform/secrets/tokens";
import type { AsApp } from "./app-access";
import type { KeyInput, KeyView } from "./app.types";
import { changeApp } from "./change-app";
import type { Retriable } from "./hosted-requests.types";
import { APP_LIMITS } from "./limits";

/** Only its hash is kept, so the key is shown this once. */
export async function issueKey(
  tx: Transaction,
  keyring: Keyring,
  appId: string,
  { name, scopes, isTest = false, makerId }: KeyInput & { makerId?: string },
): Promise<{ keyId: string; key: string }> {
  const [id, key] = [randomUUID(), newToken(isTest ? "appTest" : "app")];
  await tx.appKey.createMany({
    data: {
      id,
      appId,
      name,
      keyHash: keyring.hash(key),
      scopes: [...new Set(scopes)],
      isTest,
      makerId,
      createdAt: new Date(),
    },
  });
  return { keyId: id, key };
}

export function createKey(context: AsApp, input: KeyInput & Retriable): Promise<{ keyId: string; key: string }> {
  const appId = context.app.id;
  async function addKey(tx: Transaction): Promise<{ keyId: string; key: string }> {
    if ((await tx.appKey.count({ where: { appId } })) >= APP_LIMITS.keysPerApp) {
      throw new Refusal("too_many_tokens", `An app may have ${APP_LIMITS.keysPerApp} keys.`);
    }
    return issueKey(tx, context.services.keyring, appId, { ...input, makerId: context.account?.userId });
  }
  return changeApp(context, "key_created", addKey, input);
}

export async function listKeys({ services, app }: AsApp): Promise<KeyView[]> {
  const keys = await services.db.prisma.appKey.findMany({ where: { appId: app.id }, orderBy: { createdAt: "desc" } });
  return keys.map(({ id, name, scopes, isTest, createdAt, lastUsedAt }) => ({
    keyId: id,
    name,
    scopes,
    isTest,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

export function revokeKey(context: AsApp, keyId: string): Promise<void> {
  return changeApp(context, "key_revoked", async (tx) => {
    const { count } = await tx.appKey.deleteMany({ where: { id: keyId, appId: context.app.id } });
    if (count === 0) throw new Refusal("token_not_found", "The app has no such key. It may have been revoked.");
  });
}
