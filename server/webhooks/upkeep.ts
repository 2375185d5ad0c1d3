import type { Database, Transaction } from "../platform/database/database";
import { disableEndpoints } from "./disable-endpoints";
import { WEBHOOK_TIMES } from "./limits";
import { lockEndpoint } from "./lock-endpoint";
import { newDelivery } from "./queue-deliveries";

const ago = (ms: number): Date => new Date(Date.now() - ms);

async function disableIfFailing(tx: Transaction, endpointId: string): Promise<void> {
  const endpoint = await lockEndpoint(tx, endpointId);
  if (!endpoint?.failureStartedAt || endpoint.failureStartedAt > ago(WEBHOOK_TIMES.disableAfterMs)) return;
  // Deliveries whose retry window is over are marked as failed, and the rest are cancelled.
  await tx.webhookDelivery.updateMany({
    where: { endpointId, status: "retrying", createdAt: { lte: ago(WEBHOOK_TIMES.retryWindowMs) } },
    data: { status: "failed", failureCategory: "retry_window_expired", dueAt: null, endedAt: new Date() },
  });
  await disableEndpoints(tx, { id: endpointId });
}

/** Warns once for each expiry time: a day ahead, or a quarter of the room's inactivity window if that is shorter. */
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
    newDelivery(id, { type: "room.expiring", roomId, data: { expires_at: expiresAt.toISOString() } }, now),
  );
  if (data.length > 0) await tx.webhookDelivery.createMany({ data });
}

/** Disables endpoints that keep failing, queues warnings of expiry, and deletes old deliveries. */
export async function runUpkeep({ prisma }: Database): Promise<void> {
  const failing = await prisma.webhookEndpoint.findMany({
    // Mail is exempt, because a failing mail server is the operator's problem and not the fault of an address.
    where: { disabledAt: null, format: { not: "email" }, failureStartedAt: { lte: ago(WEBHOOK_TIMES.disableAfterMs) } },
    select: { id: true },
  });
  for (const { id } of failing) await prisma.$transaction((tx) => disableIfFailing(tx, id));
  await prisma.$transaction(warnOfExpiry);
  await prisma.webhookDelivery.deleteMany({ where: { createdAt: { lte: ago(WEBHOOK_TIMES.keptMs) }, dueAt: null } });
}
