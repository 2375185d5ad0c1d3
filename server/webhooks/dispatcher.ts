import { BackgroundTasks, type Job } from "../platform/jobs";
import type { Uses } from "../room/services";
import { deliverNext, type NoticeSender } from "./deliver-next";
import { DELIVERY_JOB } from "./queue-deliveries";
import { runUpkeep } from "./upkeep";

/** Other formats get one sender each, because their services limit our rate and people read them in order. */
const SENDERS_PER_JSON_ENDPOINT = 4;
const SENDERS_IN_ALL = 512;

type Sending = Uses<"config" | "db" | "hub" | "keyring" | "log" | "outbound" | "rooms">;

async function startSenders(
  services: Sending,
  sendNotice: NoticeSender,
  tasks: BackgroundTasks,
  now: Date,
): Promise<void> {
  const { db, hub } = services;
  const due = await db.prisma.$queryRaw<{ endpointId: string; dueCount: number; isJson: boolean }[]>`
    SELECT "endpointId", count(*)::int AS "dueCount",
      (SELECT format = 'json' FROM "WebhookEndpoint" WHERE id = "endpointId") AS "isJson"
    FROM "WebhookDelivery" WHERE "dueAt" <= ${now} GROUP BY "endpointId"`;
  for (const { endpointId, dueCount, isJson } of due) {
    const open = tasks.keys.filter((key) => key === endpointId).length;
    const wanted = Math.min(
      dueCount,
      (isJson ? SENDERS_PER_JSON_ENDPOINT : 1) - open,
      SENDERS_IN_ALL - tasks.keys.length,
    );
    for (let count = 0; count < wanted; count++) {
      tasks.open(endpointId, async () => {
        while (!hub.closed && (await deliverNext(services, sendNotice, endpointId)));
      });
    }
  }
}

/** Each sender works through one endpoint's due deliveries, so a slow receiver delays only itself. */
export function deliveryJob(services: Sending, sendNotice: NoticeSender): Job {
  // The job must run often enough to warn of an expiry in time, even with a short ROOM_TTL_SECONDS.
  const everyMs = Math.min(60, services.config.roomTtlSeconds / 8) * 1000;
  let nextUpkeep = 0;
  async function run(tasks: BackgroundTasks): Promise<number> {
    if (Date.now() >= nextUpkeep) {
      await runUpkeep(services.db);
      nextUpkeep = Date.now() + everyMs;
    }
    const now = new Date();
    await startSenders(services, sendNotice, tasks, now);
    const next = await services.db.prisma.webhookDelivery.findFirst({
      where: { dueAt: { gt: now } },
      orderBy: { dueAt: "asc" },
      select: { dueAt: true },
    });
    return Math.min(nextUpkeep, Number(next?.dueAt ?? Infinity));
  }
  function bringForward(ms: number): Promise<unknown> {
    nextUpkeep -= ms;
    return services.db.prisma.$executeRaw`
      UPDATE "WebhookDelivery" SET "dueAt" = "dueAt" - ${ms} * interval '1 ms' WHERE "dueAt" > ${new Date()}`;
  }
  return { name: DELIVERY_JOB, everyMs, run, bringForward };
}
