import type { Edit } from "../room/changes/change-room";
import { lockEndpoint } from "../webhooks/lock-endpoint";
import { DELIVERY_JOB, newDelivery } from "../webhooks/queue-deliveries";
import { DAY_MS, PACE } from "./limits";

/** Queues a notice, unless one of its kind is already waiting. It is delayed if the previous one was sent recently. */
export async function queueNotice({ tx, draft }: Edit, endpointId: string, type: string): Promise<void> {
  // Without the lock, the waiting notice could be written and sent before this change is committed.
  if (!(await lockEndpoint(tx, endpointId))) return;
  const now = new Date();
  const earlier = await tx.webhookDelivery.findMany({
    where: { endpointId, type, status: { not: "cancelled" }, createdAt: { gt: new Date(+now - DAY_MS) } },
    orderBy: { position: "desc" },
    select: { status: true, endedAt: true },
  });
  if (earlier.some(({ status }) => status === "pending" || status === "retrying")) return;
  const [last] = earlier;
  const gapMs = earlier.length < PACE.quickPerDay ? PACE.gapMs : PACE.slowGapMs;
  const dueAt = last ? new Date(Math.max(+now, +(last.endedAt ?? now) + gapMs)) : now;
  const event = { type, roomId: draft.room.id };
  await tx.webhookDelivery.createMany({ data: { ...newDelivery(endpointId, event, now), dueAt } });
  draft.jobsToWake.add(DELIVERY_JOB);
}
