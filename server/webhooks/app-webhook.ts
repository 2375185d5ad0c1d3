import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import type { Edit } from "../room/change-room";
import type { DraftEvent } from "../room/room-draft";
import type { Held } from "./endpoints";
import { lockEndpoint } from "./lock-endpoint";
import { DELIVERY_JOB, newDelivery } from "./queue-deliveries";

// An app has one endpoint at most. `createEndpoint` makes it with `{ appId }` as its home, and `webhookViewOf` shows it.

/** The app's endpoint, ready for the changes in endpoints.ts and send-again.ts. */
export async function holdAppWebhook(services: Held["services"], tx: Transaction, appId: string): Promise<Held | null> {
  const found = await tx.webhookEndpoint.findUnique({ where: { appId }, select: { id: true } });
  const endpoint = found && (await lockEndpoint(tx, found.id));
  return endpoint && { services, tx, endpoint };
}

/** Queues an event about the room that is being changed. */
export async function queueAppEvent({ tx, draft }: Edit, appId: string, happened: DraftEvent): Promise<void> {
  const endpoint = await tx.webhookEndpoint.findUnique({ where: { appId, disabledAt: null }, select: { id: true } });
  if (!endpoint) return;
  const event = { ...happened, roomId: draft.room.id, id: randomUUID() };
  await tx.webhookDelivery.createMany({ data: newDelivery(endpoint.id, event, new Date()) });
  draft.jobsToWake.add(DELIVERY_JOB);
}
