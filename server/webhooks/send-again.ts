import type { Prisma, WebhookDelivery } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { isUuid } from "../platform/validation";
import type { LockedEndpoint } from "./endpoints";
import { TEST_EVENT } from "./event-types";
import { WEBHOOK_LIMITS } from "./limits";
import { newDelivery } from "./queue-deliveries";
import { deliveryViewOf } from "./views";
import type { Queued } from "./webhook.types";

const alreadyQueued = (delivery: WebhookDelivery): Queued => ({
  result: "already_queued",
  delivery: deliveryViewOf(delivery),
});

async function findDelivery({ tx, endpoint }: LockedEndpoint, eventId: string): Promise<WebhookDelivery> {
  const found =
    isUuid(eventId) && (await tx.webhookDelivery.findFirst({ where: { endpointId: endpoint.id, eventId } }));
  if (!found) throw new Refusal("delivery_not_found", "This webhook has no delivery of that event.");
  return found;
}

async function queue(
  { tx }: LockedEndpoint,
  { endpointId, eventId }: WebhookDelivery,
  changes: Prisma.WebhookDeliveryUpdateInput,
): Promise<Queued> {
  const data = { ...changes, dueAt: new Date(), endedAt: null };
  const delivery = await tx.webhookDelivery.update({ where: { endpointId_eventId: { endpointId, eventId } }, data });
  return { result: "queued", delivery: deliveryViewOf(delivery) };
}

/** Queues one more attempt at a failed delivery, even on a disabled endpoint. */
export async function redeliver(locked: LockedEndpoint, eventId: string): Promise<Queued> {
  const delivery = await findDelivery(locked, eventId);
  if (delivery.oneShot && delivery.dueAt) return alreadyQueued(delivery);
  if (delivery.status === "failed") return queue(locked, delivery, { status: "pending", oneShot: true });
  throw new Refusal(
    "delivery_not_failed",
    `Only a failed delivery is redelivered, and this one is ${delivery.status}.`,
  );
}

/** Brings a retry forward, or makes one attempt at a cancelled delivery. */
export async function retryNow(locked: LockedEndpoint, eventId: string): Promise<Queued> {
  const delivery = await findDelivery(locked, eventId);
  const { status } = delivery;
  if (status === "pending" || status === "sending") return alreadyQueued(delivery);
  if (status === "retrying") {
    await locked.tx.webhookEndpoint.updateMany({ where: { id: delivery.endpointId }, data: { quietUntil: null } });
    return queue(locked, delivery, {});
  }
  if (status === "cancelled") return queue(locked, delivery, { status: "pending", oneShot: true });
  throw new Refusal("nothing_to_retry", `This delivery is ${status}.`);
}

/** Only one test may be queued at a time, so that an endpoint cannot be used to flood its host. */
export async function sendTestEvent({ tx, endpoint: { id: endpointId, roomId } }: LockedEndpoint): Promise<Queued> {
  const earlier = await tx.webhookDelivery.findMany({
    where: { endpointId, type: TEST_EVENT },
    orderBy: { position: "desc" },
  });
  const open = earlier.find(({ dueAt }) => dueAt);
  if (open) return alreadyQueued(open);
  const oldIds = earlier.slice(WEBHOOK_LIMITS.keptTests - 1).map(({ eventId }) => eventId);
  await tx.webhookDelivery.deleteMany({ where: { endpointId, eventId: { in: oldIds } } });
  const event = { type: TEST_EVENT, roomId, data: {} };
  const delivery = await tx.webhookDelivery.create({
    data: { ...newDelivery(endpointId, event, new Date()), oneShot: true },
  });
  return { result: "queued", delivery: deliveryViewOf(delivery) };
}
