import { join } from "node:path";
import type { Log } from "../log";
import { PACKAGE_ROOT } from "../package-root";
import { FairQueue } from "./fair-queue";
import type { Task } from "./task";
import { TaskProcess, type ProcessSettings } from "./task-process";

/** A client uses one process at a time, so a second one is always left for the others. */
const PROCESSES = 2;
const QUEUE_LIMITS = { maxWaiting: 64, maxWaitingPerClient: 16, maxWaitSeconds: 60 };

/** `npm run dev` runs the sources, and builds no bundle. */
const TASKS_FILE = import.meta.url.endsWith(".ts") ? "server/background-tasks.ts" : "dist/background-tasks.mjs";
const USUAL_SETTINGS = { file: join(PACKAGE_ROOT, TASKS_FILE), idleSeconds: 60 };

/** Runs tasks in other processes, where they can neither hold up the server nor crash it. */
export class Background {
  private readonly queue: FairQueue<TaskProcess>;

  constructor(log: Pick<Log, "warn">, settings: ProcessSettings = USUAL_SETTINGS) {
    const processes = Array.from({ length: PROCESSES }, () => new TaskProcess(settings, log));
    this.queue = new FairQueue(processes, QUEUE_LIMITS);
  }

  /** `client` is whoever the work is for, as the rate limits name them. A job gives a name of its own. */
  run<Input, Output>(task: Task<Input, Output>, client: string, input: Input): Promise<Output> {
    return this.queue.run(client, (free) => free.run(task, input));
  }
}
