import type { Tinypool } from "tinypool";
import type { Log } from "../log";
import { Refusal } from "../refusal";
import type { Task, TaskCall, TaskReply } from "./task";

export interface ProcessSettings {
  /** The module that the process runs. Its default export comes from `serveTasks`. */
  file: string;
  idleSeconds: number;
}

/**
 * A process that holds more after a task is ended, so that the next task has at least half of its limit to use. With
 * less, the PDF of a 50-page contract would end it, and the next file would wait for a cold start.
 */
const MAX_MEGABYTES_KEPT = 384;

/** A process reads files from strangers, so it gets none of the server's secrets. These say where fonts are. */
const PASSED_SETTINGS = /^(HOME|PATH|TMPDIR|TZ|XDG_.*|FONTCONFIG_.*|WINDIR|APPDATA|LOCALAPPDATA)$/i;

/** One background process, which starts when it is needed and runs one task at a time. */
export class TaskProcess {
  private pool?: Tinypool;

  constructor(
    private readonly settings: ProcessSettings,
    private readonly log: Pick<Log, "warn">,
  ) {}

  async run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    const pool = (this.pool ??= await this.open());
    const reply = await this.call(pool, task, input).catch(async (error: unknown) => {
      await this.end(pool);
      throw error;
    });
    if (reply.megabytesHeld > MAX_MEGABYTES_KEPT) await this.end(pool);
    if ("output" in reply) return reply.output as Output;
    if ("stack" in reply) throw new Error(`A background task failed: ${reply.stack}`);
    const { reason, message, details, hint } = reply.refusal;
    throw new Refusal(reason, message, details, hint);
  }

  private async call<Input>(pool: Tinypool, task: Task<Input, unknown>, input: Input): Promise<TaskReply> {
    const { name, hint, maxSeconds, maxMegabytes } = task;
    const signal = AbortSignal.timeout(maxSeconds * 1000);
    try {
      return (await pool.run({ name, input } satisfies TaskCall, { signal })) as TaskReply;
    } catch (error) {
      this.log.warn({ err: error, task: name }, "A background process was lost");
      const cause = signal.aborted
        ? `took more than ${maxSeconds} seconds`
        : `crashed or needed more than ${maxMegabytes} MB of memory`;
      throw new Refusal("too_demanding", `${name} ${cause}.`, {}, hint);
    }
  }

  private async open(): Promise<Tinypool> {
    const { Tinypool } = await import("tinypool");
    const { file, idleSeconds } = this.settings;
    const passed = Object.entries(process.env).filter(([name]) => PASSED_SETTINGS.test(name));
    const pool = new Tinypool({
      runtime: "child_process",
      serialization: "advanced",
      filename: file,
      execArgv: ["--v8-pool-size=1", ...(file.endsWith(".ts") ? ["--import", "tsx"] : [])],
      env: { ...(Object.fromEntries(passed) as Record<string, string>), MALLOC_ARENA_MAX: "2" },
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: idleSeconds * 1000,
    });
    // The pool reports here a process that ended while it had no task. Ending the pool fails a task that waits for it.
    pool.on("error", () => void this.end(pool));
    return pool;
  }

  private async end(pool: Tinypool): Promise<void> {
    if (this.pool !== pool) return;
    this.pool = undefined;
    await pool.destroy();
  }
}
