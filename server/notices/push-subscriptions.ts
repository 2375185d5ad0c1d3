import { ECDH } from "node:crypto";
import type { WebhookEndpoint } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import { encryptTarget, targetOf } from "../webhooks/target";
import { addChannel, changeChannels, isLapsedPush } from "./channels";
import type { PushInput, RenewalInput, Subscription } from "./notice.inputs";
import type { Channels } from "./notice.types";

// A browser has one subscription for all its seats. Only that browser and this server know its `auth` secret, so
// whoever shows it may move those seats' channels to a new subscription, with no seat's key.

export function subscriptionOf(keyring: Keyring, endpoint: WebhookEndpoint): Subscription {
  const { url, secret } = targetOf(keyring, endpoint);
  return { endpoint: url, keys: JSON.parse(secret) as Subscription["keys"] };
}

export function subscriptionHashOf(keyring: Keyring, { endpoint, keys }: Subscription): string {
  return keyring.hash(`push subscription ${keys.auth} ${endpoint}`);
}

function refuseUnusable({ outbound }: Uses<"outbound">, { endpoint, keys }: Subscription): void {
  try {
    ECDH.convertKey(keys.p256dh, "prime256v1", "base64url");
  } catch {
    throw new Refusal("invalid_request", "`keys.p256dh` must be a P-256 public key.", { field: "keys.p256dh" });
  }
  outbound.refuseIfBarred(new URL(endpoint), "endpoint");
}

export function addPush(context: Context, { endpoint, keys, ...ref }: PushInput): Promise<Channels> {
  return changeChannels(context, ref, async (change) => {
    refuseUnusable(context.services, { endpoint, keys });
    const subscriptionHash = subscriptionHashOf(context.services.keyring, { endpoint, keys });
    await addChannel(context, change, "push", { url: endpoint, secret: JSON.stringify(keys), subscriptionHash });
  });
}

function channelsWith({ db, keyring }: Uses<"db" | "keyring">, subscription: Subscription): Promise<WebhookEndpoint[]> {
  return db.prisma.webhookEndpoint.findMany({
    where: { format: "push", subscriptionHash: subscriptionHashOf(keyring, subscription) },
  });
}

export async function hasLapsed(services: Uses<"db" | "keyring">, subscription: Subscription): Promise<boolean> {
  return (await channelsWith(services, subscription)).some(isLapsedPush);
}

/** Moves the channels of the old subscription to the current one, and starts those that had stopped. */
export async function renewPush(
  services: Uses<"db" | "keyring" | "outbound">,
  { old, current }: RenewalInput,
): Promise<void> {
  const { db, keyring } = services;
  refuseUnusable(services, current);
  const ids = (await channelsWith(services, old)).map(({ id }) => id);
  await db.prisma.webhookEndpoint.updateMany({
    where: { id: { in: ids } },
    data: {
      encryptedTarget: encryptTarget(keyring, {
        url: current.endpoint,
        secret: JSON.stringify(current.keys),
        headers: {},
      }),
      subscriptionHash: subscriptionHashOf(keyring, current),
      disabledAt: null,
      failureStartedAt: null,
      quietUntil: null,
    },
  });
}
