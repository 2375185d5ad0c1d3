import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { lockAppWebhook } from "../webhooks/app-webhook";
import { createEndpoint, rotateSecret, setEnabled, updateEndpoint, type LockedEndpoint } from "../webhooks/endpoints";
import { DELIVERY_JOB } from "../webhooks/queue-deliveries";
import { sendTestEvent } from "../webhooks/send-again";
import { webhookViewOf } from "../webhooks/views";
import type { IssuedWebhook, Queued, WebhookView } from "../webhooks/webhook.types";
import { homeOf, type AsApp } from "./app-access";
import { changeApp } from "./change-app";
import type { WebhookRequest } from "./hosted-requests.types";

/**
 * Setting the webhook again gives it a new secret and enables it. Queued deliveries go to the new address. The stored
 * headers are kept, unless new ones are given or the address's origin changes.
 */
export function setWebhook(
  context: AsApp,
  { url, headers, overlap_seconds: overlap }: WebhookRequest,
): Promise<IssuedWebhook> {
  const { services, app, origin } = context;
  const memberId = context.account?.userId ?? app.keyMakerId ?? undefined;
  return changeApp(context, "webhook_set", async (tx) => {
    const locked = await lockAppWebhook(services, tx, homeOf(app));
    if (!locked) {
      const home = { ...homeOf(app), byOwner: true, origin, makerId: memberId ?? null };
      return createEndpoint(services, tx, home, { url, headers, events: [] });
    }
    await updateEndpoint({ ...locked, memberId }, { url, headers });
    await setEnabled(locked, true);
    return rotateSecret(await requireWebhook(context, tx), overlap);
  });
}

async function requireWebhook({ services, app }: AsApp, tx: Transaction): Promise<LockedEndpoint> {
  const locked = await lockAppWebhook(services, tx, homeOf(app));
  if (!locked) throw new Refusal("webhook_not_found", "The app has no webhook.");
  return locked;
}

export async function readWebhook({ services: { db, keyring }, app }: AsApp): Promise<{ webhook: WebhookView | null }> {
  const endpoint = await db.prisma.webhookEndpoint.findUnique({ where: { appId_isTest: homeOf(app) } });
  return { webhook: endpoint && (await webhookViewOf(keyring, db.prisma, endpoint)) };
}

export async function testWebhook(context: AsApp): Promise<Queued> {
  const { db, hub } = context.services;
  const queued = await db.prisma.$transaction(async (tx) => sendTestEvent(await requireWebhook(context, tx)));
  hub.ring(DELIVERY_JOB);
  return queued;
}

export function removeWebhook(context: AsApp): Promise<{ deleted: true }> {
  return changeApp(context, "webhook_removed", async (tx) => {
    const { endpoint } = await requireWebhook(context, tx);
    await tx.webhookEndpoint.deleteMany({ where: { id: endpoint.id } });
    return { deleted: true } as const;
  });
}
