import type { Transaction } from "../platform/database/database";
import type { WebhookDelivery, WebhookEndpoint } from "../platform/database/generated/client";
import { hasExpired } from "../room/room-state";
import type { Uses } from "../room/services";
import { beginAttempt, endAttempt, healthAfter, type Outcome } from "./attempts";
import { lockEndpoint } from "./lock-endpoint";
import { payloadOf } from "./payload";
import { send } from "./send";
import { targetOf } from "./target";

interface Taken {
  endpoint: WebhookEndpoint;
  delivery: WebhookDelivery;
}

/** Under the endpoint's lock, so that of several instances one gets it. */
async function takeNext(tx: Transaction, endpointId: string): Promise<Taken | null> {
  const endpoint = await lockEndpoint(tx, endpointId);
  const now = new Date();
  const due = await tx.webhookDelivery.findFirst({
    where: { endpointId, dueAt: { lte: now } },
    orderBy: [{ dueAt: "asc" }, { position: "asc" }],
  });
  if (!endpoint || !due) return null;
  const where = { endpointId_eventId: { endpointId, eventId: due.eventId } };
  return { endpoint, delivery: await tx.webhookDelivery.update({ where, data: beginAttempt(endpoint, due, now) }) };
}

async function recordOutcome(tx: Transaction, delivery: WebhookDelivery, outcome: Outcome): Promise<void> {
  const { endpointId, eventId, attemptCount } = delivery;
  const endpoint = await lockEndpoint(tx, endpointId);
  if (!endpoint) return;
  const now = new Date();
  const data = endAttempt(endpoint, delivery, outcome, now);
  // If the lease ran out meanwhile, a later attempt has the word.
  await tx.webhookDelivery.updateMany({ where: { endpointId, eventId, attemptCount, status: "sending" }, data });
  await tx.webhookEndpoint.updateMany({
    where: { id: endpointId },
    data: healthAfter(endpoint, delivery, outcome, now),
  });
}

/** Deals with the endpoint's next due delivery. Gives false if it had none. */
export async function deliverNext(
  services: Uses<"config" | "db" | "keyring" | "outbound" | "rooms">,
  endpointId: string,
): Promise<boolean> {
  const { db, keyring, outbound, rooms } = services;
  const taken = await db.prisma.$transaction((tx) => takeNext(tx, endpointId));
  if (taken?.delivery.status !== "sending") return taken !== null;
  const { endpoint, delivery } = taken;
  if (endpoint.roomId) {
    const room = await rooms.known(endpoint.roomId);
    // The sweep is about to erase it, with this delivery.
    if (!room || hasExpired(room)) return false;
  }
  const payload = await payloadOf(services, endpoint, delivery);
  const outcome = await send(outbound, targetOf(keyring, endpoint), delivery.eventId, payload);
  await db.prisma.$transaction((tx) => recordOutcome(tx, delivery, outcome));
  return true;
}
