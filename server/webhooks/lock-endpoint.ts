import type { Transaction } from "../platform/database/database";
import type { WebhookEndpoint } from "../platform/database/generated/client";

/** Take this lock before changing an endpoint or its deliveries. It does not block the queueing of new ones. */
export async function lockEndpoint(tx: Transaction, id: string): Promise<WebhookEndpoint | null> {
  const [endpoint] = await tx.$queryRaw<WebhookEndpoint[]>`
    SELECT * FROM "WebhookEndpoint" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return endpoint ?? null;
}
