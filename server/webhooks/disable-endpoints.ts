import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { cancelled } from "./attempts";

/** Disables endpoints and cancels their queued deliveries. A running attempt finishes, but is not retried. */
export async function disableEndpoints(tx: Transaction, where: Prisma.WebhookEndpointWhereInput): Promise<void> {
  const now = new Date();
  await tx.webhookEndpoint.updateMany({ where: { ...where, disabledAt: null }, data: { disabledAt: now } });
  await tx.webhookDelivery.updateMany({
    where: { endpoint: where, dueAt: { not: null }, status: { not: "sending" } },
    data: cancelled(now),
  });
}
