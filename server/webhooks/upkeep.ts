import { randomUUID } from "node:crypto";
import type { Database, Transaction } from "../platform/database/database";
import { disableEndpoints } from "./disable-endpoints";
import { WEBHOOK_TIMES } from "./limits";
import { lockEndpoint } from "./lock-endpoint";
import { newDelivery } from "./queue-deliveries";

const ago = (ms: number): Date => new Date(Date.now() - ms);

async function disableIfFailing(tx: Transaction, endpointId: string): Promise<void> {
  const endpoint = await lockEndpoint(tx, endpointId);
  if (!endpoint?.failureStartedAt || endpoint.failureStartedAt > ago(WEBHOOK_TIMES.disableAfterMs)) return;
  // What has had its whole window has failed. Only the rest is cancelled.
  await tx.webhookDelivery.updateMany({
    where: { endpointId, status: "retrying", createdAt: { lte: ago(WEBHOOK_TIMES.retryWindowMs) } },
    data: { status: "failed", failureCategory: "retry_window_expired", dueAt: null, endedAt: new Date() },
  });
  await disableEndpoints(tx, { id: endpointId });
}

/** Once for each expiry: a day ahead of it, or a quarter of the room's window where that is less. */
async function warnOfExpiry(tx: Transaction): Promise<void> {
  const now = new Date();
  const warned = await tx.$queryRaw<{ id: string; roomId: string; expiresAt: Date }[]>`
    UPDATE "WebhookEndpoint" AS endpoint SET "warnedFor" = room."expiresAt"
    FROM "Room" AS room
    WHERE room.id = endpoint."roomId" AND 'room.expiring' = ANY (endpoint.events) AND endpoint."disabledAt" IS NULL
      AND room."sweepAt" IS NOT NULL AND endpoint."warnedFor" IS DISTINCT FROM room."expiresAt"
      AND extract(epoch FROM room."expiresAt" - ${now}::timestamptz)
        BETWEEN 0 AND least(room."ttlSeconds" / 4.0, ${WEBHOOK_TIMES.longestWarningMs / 1000}::int)
    RETURNING endpoint.id, endpoint."roomId", room."expiresAt"`;
  const data = warned.map(({ id, roomId, expiresAt }) =>
    newDelivery(
      id,
      { type: "room.expiring", roomId, id: randomUUID(), data: { expires_at: expiresAt.toISOString() } },
      now,
    ),
  );
  if (data.length > 0) await tx.webhookDelivery.createMany({ data });
}

/** What time alone brings about: disabling, warnings of expiry, and the end of old deliveries. */
export async function keepUp({ prisma }: Database): Promise<void> {
  const failing = await prisma.webhookEndpoint.findMany({
    // A mail server that fails is the operator's, and says nothing against a person's address.
    where: { disabledAt: null, format: { not: "email" }, failureStartedAt: { lte: ago(WEBHOOK_TIMES.disableAfterMs) } },
    select: { id: true },
  });
  for (const { id } of failing) await prisma.$transaction((tx) => disableIfFailing(tx, id));
  await prisma.$transaction(warnOfExpiry);
  await prisma.webhookDelivery.deleteMany({ where: { createdAt: { lte: ago(WEBHOOK_TIMES.keptMs) }, dueAt: null } });
}
