import { setTimeout as sleep } from "node:timers/promises";
import type { Jobs } from "../platform/jobs";
import type { Services } from "../room/services";
import { deliverNext } from "./deliver-next";
import { keepUp, upkeepIntervalMs } from "./upkeep";

const CHORE = "send-webhooks";
const CHORE_INTERVAL_SECONDS = 300;
const TICK_MS = 1000;
/** When to look again if a run fails, or is picked up by another instance. */
const SECOND_LOOK_MS = 5000;
const LANES_PER_ENDPOINT = 4;
const LANES_IN_ALL = 512;
const STOP_GRACE_MS = 1000;

/**
 * Sends what the deliveries table says is due. Its pg-boss job names no delivery: it opens lanes for the endpoints that
 * have work, and a lane sends one endpoint's deliveries until none is due. So a slow receiver holds up only itself.
 */
export class Dispatcher {
  private readonly lanes = new Map<Promise<void>, string>();
  private nextLook = Infinity;
  private nextUpkeep = 0;
  private ticker: NodeJS.Timeout | undefined;

  constructor(private readonly jobs: Jobs) {}

  async start(services: Services): Promise<void> {
    // The clock is compared each second, and no timer set, so that retries keep their times across a suspend.
    this.ticker = setInterval(() => Date.now() >= this.nextLook && this.wake(), TICK_MS);
    await this.jobs.defineChore(CHORE, CHORE_INTERVAL_SECONDS, () => this.dispatch(services));
  }

  /** Call it after committing a delivery that is due now. Where the dispatcher was not started, another sends it. */
  wake(): void {
    if (!this.ticker) return;
    this.nextLook = Date.now() + SECOND_LOOK_MS;
    this.jobs.requestChore(CHORE);
  }

  wakeAt(time: Date | number | null): void {
    this.nextLook = Math.min(this.nextLook, Number(time ?? Infinity));
  }

  /** An attempt that is still open after the grace is made again, once its lease has run out. */
  async stop(): Promise<void> {
    clearInterval(this.ticker);
    this.ticker = undefined;
    await Promise.race([Promise.all(this.lanes.keys()), sleep(STOP_GRACE_MS, undefined, { ref: false })]);
  }

  private async dispatch(services: Services): Promise<void> {
    const { webhookDelivery } = services.db.prisma;
    this.wakeAt(Date.now() + SECOND_LOOK_MS);
    if (Date.now() >= this.nextUpkeep) {
      await keepUp(services);
      this.nextUpkeep = Date.now() + upkeepIntervalMs(services);
    }
    const now = new Date();
    const due = await webhookDelivery.groupBy({ by: "endpointId", where: { dueAt: { lte: now } }, _count: true });
    for (const { endpointId, _count } of due) this.openLanes(services, endpointId, _count);

    this.nextLook = this.nextUpkeep;
    // Whatever found no free lane is looked at again in a moment.
    if (due.length > 0) this.wakeAt(+now + TICK_MS);
    const next = await webhookDelivery.findFirst({
      where: { dueAt: { gt: now } },
      orderBy: { dueAt: "asc" },
      select: { dueAt: true },
    });
    this.wakeAt(next?.dueAt ?? null);
  }

  private openLanes(services: Services, endpointId: string, dueCount: number): void {
    const open = [...this.lanes.values()].filter((id) => id === endpointId).length;
    const wanted = Math.min(dueCount, LANES_PER_ENDPOINT - open, LANES_IN_ALL - this.lanes.size);
    for (let count = 0; count < wanted; count++) {
      const lane: Promise<void> = this.drain(services, endpointId).finally(() => this.lanes.delete(lane));
      this.lanes.set(lane, endpointId);
    }
  }

  private async drain(services: Services, endpointId: string): Promise<void> {
    try {
      while (this.ticker && (await deliverNext(services, endpointId)));
    } catch (err) {
      services.log.error({ err }, "A webhook's attempt could not be recorded");
      this.wakeAt(Date.now() + SECOND_LOOK_MS);
    }
  }
}
