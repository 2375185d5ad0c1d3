import { setTimeout as sleep } from "node:timers/promises";
import { Bell } from "./hub";
import type { Uses } from "./platform";

const RETRY_MS = 5000;
const CLOCK_CHECK_MS = 1000;
const SMALLEST_STEP_MS = 1000;

/** Timed work. Jobs keep no queue: each run queries the tables for work that is due, so a missed run loses nothing. */
export interface Job {
  /** Ringing the hub's topic of this name runs the job at once. */
  name: string;
  /** The longest pause between two runs. */
  everyMs: number;
  /** Does the work that is due. Returns when more will be due, in epoch milliseconds, or Infinity. */
  run(tasks: BackgroundTasks): Promise<number>;
  /** Called when the system clock was set back by `ms`, to move delayed work, such as retries, earlier by as much. */
  bringForward?(ms: number): Promise<unknown>;
}

/** The gap between the system clock and the monotonic one, which changes when the system clock is set. */
const clockOffset = (): number => Date.now() - performance.now();

/** A job's slow tasks, which run in the background. The job runs again whenever one ends. */
export class BackgroundTasks {
  private readonly tasks = new Map<Promise<void>, string>();

  constructor(
    private readonly bell: Bell,
    private readonly report: (error: unknown) => void,
  ) {}

  /** The key that each running task was started with. */
  get keys(): string[] {
    return [...this.tasks.values()];
  }

  open(key: string, work: () => Promise<void>): void {
    const task: Promise<void> = work()
      // A failed task still counts as running for a while, so that a lasting fault does not cause a busy loop.
      .catch((error: unknown) => {
        this.report(error);
        return sleep(RETRY_MS, undefined, { ref: false });
      })
      .then(() => {
        this.tasks.delete(task);
        this.bell.ring();
      });
    this.tasks.set(task, key);
  }

  async ended(): Promise<void> {
    await Promise.all(this.tasks.keys());
  }
}

/** Runs a job now and whenever it is due or woken. It resolves once the hub has closed and the job's tasks have ended. */
export async function keepRunning({ hub, log }: Uses<"hub" | "log">, job: Job): Promise<void> {
  const report = (err: unknown): void => log.error({ err, name: job.name }, "A job failed");
  const bell = new Bell();
  const tasks = new BackgroundTasks(bell, report);
  hub.subscribe(job.name, bell);
  let offset = clockOffset();
  const steppedBack = (): boolean => offset - clockOffset() > SMALLEST_STEP_MS;
  const run = async (): Promise<number> => {
    const offsetNow = clockOffset();
    if (steppedBack()) await job.bringForward?.(Math.round(offset - offsetNow));
    offset = offsetNow;
    return job.run(tasks);
  };
  while (!hub.closed) {
    const dueAt = await run().catch((error: unknown) => {
      report(error);
      return Date.now() + RETRY_MS;
    });
    // Timers stop while the machine sleeps, so the system clock is checked too.
    const clockCheck = setInterval(() => (Date.now() >= dueAt || steppedBack()) && bell.ring(), CLOCK_CHECK_MS);
    await bell.wait(Math.min(dueAt, Date.now() + job.everyMs));
    clearInterval(clockCheck);
  }
  await tasks.ended();
}
