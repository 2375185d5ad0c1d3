import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import type { Services } from "../room/services";
import type { Held } from "./endpoints";
import { lockEndpoint } from "./lock-endpoint";
import { newDelivery, type WebhookEvent } from "./queue-deliveries";

// An app has one endpoint at most. `createEndpoint` makes it with `{ appId }` as its home, and `webhookViewOf` shows it.

/** The app's endpoint, ready for the changes in endpoints.ts and send-again.ts. */
export async function holdAppWebhook(services: Services, tx: Transaction, appId: string): Promise<Held | null> {
  const found = await tx.webhookEndpoint.findUnique({ where: { appId }, select: { id: true } });
  const endpoint = found && (await lockEndpoint(tx, found.id));
  return endpoint && { services, tx, endpoint };
}

/** Gives whether anything was queued, in which case `services.webhooks.wake()` is due after the commit. */
export async function queueAppEvent(
  tx: Transaction,
  appId: string,
  event: Omit<WebhookEvent, "id" | "line">,
): Promise<boolean> {
  const endpoint = await tx.webhookEndpoint.findUnique({ where: { appId, disabledAt: null }, select: { id: true } });
  if (endpoint)
    await tx.webhookDelivery.createMany({ data: newDelivery(endpoint.id, { ...event, id: randomUUID() }, new Date()) });
  return endpoint !== null;
}
