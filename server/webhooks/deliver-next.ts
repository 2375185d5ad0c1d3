import type { Transaction } from "../platform/database/database";
import type { WebhookDelivery, WebhookEndpoint } from "../platform/database/generated/client";
import type { Keyring } from "../platform/secrets/keyring";
import { hasExpired } from "../room/room-state";
import type { Uses } from "../room/services";
import { beginAttempt, cancelled, endAttempt, healthAfter, type Outcome } from "./attempts";
import { disableEndpoints } from "./disable-endpoints";
import { WEBHOOK_TIMES } from "./limits";
import { lockEndpoint } from "./lock-endpoint";
import { contentOf } from "./payload";
import { send } from "./send";
import { targetOf } from "./target";

interface Taken {
  endpoint: WebhookEndpoint;
  delivery: WebhookDelivery;
}

/** Sends a notice to a seat's person. Returns null if the notice is out of date or has no recipient. */
export type NoticeSender = (endpoint: WebhookEndpoint, delivery: WebhookDelivery) => Promise<Outcome | null>;

/** Leases the next due delivery under the endpoint's lock, so that only one instance gets it. */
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

/** Renews the delivery's lease until `attempt` ends, so that no other instance sends it too. */
function keepingLease<Result>(
  { db, log }: Uses<"db" | "log">,
  { endpointId, eventId, attemptCount }: WebhookDelivery,
  attempt: Promise<Result>,
): Promise<Result> {
  const timer = setInterval(() => {
    const data = { dueAt: new Date(Date.now() + WEBHOOK_TIMES.leaseMs) };
    db.prisma.webhookDelivery
      .updateMany({ where: { endpointId, eventId, attemptCount, status: "sending" }, data })
      .catch((err: unknown) => log.warn({ err }, "A delivery's lease was not renewed"));
  }, WEBHOOK_TIMES.renewLeaseMs).unref();
  return attempt.finally(() => clearInterval(timer));
}

async function recordOutcome(keyring: Keyring, tx: Transaction, taken: Taken, outcome: Outcome | null): Promise<void> {
  const { delivery } = taken;
  const { endpointId, eventId, attemptCount } = delivery;
  const endpoint = await lockEndpoint(tx, endpointId);
  if (!endpoint) return;
  const now = new Date();
  const data = outcome ? endAttempt(endpoint, delivery, outcome, now) : cancelled(now);
  // If the lease expired meanwhile, this matches no row and the later attempt's result counts.
  await tx.webhookDelivery.updateMany({ where: { endpointId, eventId, attemptCount, status: "sending" }, data });
  // An answer from the endpoint's old address says nothing about its new one.
  if (!outcome || targetOf(keyring, endpoint).url !== targetOf(keyring, taken.endpoint).url) return;
  await tx.webhookEndpoint.updateMany({
    where: { id: endpointId },
    data: healthAfter(endpoint, delivery, outcome, now),
  });
  if (outcome.ends === "endpoint") await disableEndpoints(tx, { id: endpointId });
}

/** Handles the endpoint's next due delivery. Returns false if there was none. */
export async function deliverNext(
  services: Uses<"config" | "db" | "keyring" | "log" | "outbound" | "rooms">,
  sendNotice: NoticeSender,
  endpointId: string,
): Promise<boolean> {
  const { db, keyring, rooms } = services;
  const taken = await db.prisma.$transaction((tx) => takeNext(tx, endpointId));
  if (taken?.delivery.status !== "sending") return taken !== null;
  const { endpoint, delivery } = taken;
  const room = endpoint.roomId ? await rooms.known(endpoint.roomId) : null;
  // The room is gone or expired, so the sweep will erase this delivery with it.
  if (endpoint.roomId && (!room || hasExpired(room))) return false;
  const outcome =
    endpoint.seatId && !room
      ? await keepingLease(services, delivery, sendNotice(endpoint, delivery))
      : await send(services, endpoint, await contentOf(services, room, endpoint, delivery));
  await db.prisma.$transaction((tx) => recordOutcome(keyring, tx, taken, outcome));
  return true;
}
