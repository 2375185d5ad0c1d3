import { setTimeout as sleep } from "node:timers/promises";
import { Bell } from "./hub";
import type { Uses } from "./platform";

const RETRY_MS = 5000;
const CLOCK_CHECK_MS = 1000;
const SMALLEST_STEP_MS = 1000;

/** Timed work. It names no row: the tables say what is due, so any run makes up for one that was lost. */
export interface Job {
  /** Also the hub's topic that has it run at once. */
  name: string;
  /** The longest pause between two runs. */
  everyMs: number;
  /** Does what is due, and gives the time at which more will be, in epoch milliseconds, or Infinity. */
  run(lanes: Lanes): Promise<number>;
  /** Brings forward what is due after a delay, such as a retry, when the clock has stepped back by `ms`. */
  bringForward?(ms: number): Promise<unknown>;
}

/** It changes only when the clock is set. */
const clockLead = (): number => Date.now() - performance.now();

/** A job's slow tasks, which go on beside its runs. The job runs again whenever one ends. */
export class Lanes {
  private readonly tasks = new Map<Promise<void>, string>();

  constructor(
    private readonly bell: Bell,
    private readonly report: (error: unknown) => void,
  ) {}

  /** What each running task was opened for. */
  get keys(): string[] {
    return [...this.tasks.values()];
  }

  open(key: string, work: () => Promise<void>): void {
    const task: Promise<void> = work()
      // A task that failed keeps its lane for a while, so that a lasting fault does not spin.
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
  const lanes = new Lanes(bell, report);
  hub.subscribe(job.name, bell);
  let lead = clockLead();
  const steppedBack = (): boolean => lead - clockLead() > SMALLEST_STEP_MS;
  const run = async (): Promise<number> => {
    const leadNow = clockLead();
    if (steppedBack()) await job.bringForward?.(Math.round(lead - leadNow));
    lead = leadNow;
    return job.run(lanes);
  };
  while (!hub.closed) {
    const dueAt = await run().catch((error: unknown) => {
      report(error);
      return Date.now() + RETRY_MS;
    });
    // A timer stands still while the machine sleeps, so the clock is compared too.
    const clockCheck = setInterval(() => (Date.now() >= dueAt || steppedBack()) && bell.ring(), CLOCK_CHECK_MS);
    await bell.wait(Math.min(dueAt, Date.now() + job.everyMs));
    clearInterval(clockCheck);
  }
  await lanes.ended();
}
