import type { Transaction } from "../platform/database/database";
import type { Edit } from "../room/changes/change-room";
import type { DraftEvent } from "../room/changes/room-draft";
import type { LockedEndpoint } from "./endpoints";
import { lockEndpoint } from "./lock-endpoint";
import { DELIVERY_JOB, newDelivery } from "./queue-deliveries";

// An app has at most one endpoint for its live rooms, and one for its test rooms.
export interface AppHome {
  appId: string;
  isTest: boolean;
}

/** Finds and locks the app's endpoint, for the changes in endpoints.ts and send-again.ts. */
export async function lockAppWebhook(
  services: LockedEndpoint["services"],
  tx: Transaction,
  home: AppHome,
): Promise<LockedEndpoint | null> {
  const found = await tx.webhookEndpoint.findUnique({ where: { appId_isTest: home }, select: { id: true } });
  const endpoint = found && (await lockEndpoint(tx, found.id));
  return endpoint && { services, tx, endpoint };
}

/** Queues an event about the room that is being changed. */
export async function queueAppEvent({ tx, draft }: Edit, appId: string, happened: DraftEvent): Promise<void> {
  const where = { appId, isTest: draft.room.isTest, disabledAt: null };
  const endpoint = await tx.webhookEndpoint.findFirst({ where, select: { id: true } });
  if (!endpoint) return;
  const event = { ...happened, roomId: draft.room.id };
  await tx.webhookDelivery.createMany({ data: newDelivery(endpoint.id, event, new Date()) });
  draft.jobsToWake.add(DELIVERY_JOB);
}
