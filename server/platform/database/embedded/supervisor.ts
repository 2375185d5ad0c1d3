import { startDurablePglite, type Run } from "./durable-pglite";
import type { Reserve } from "./reserve";

/** Crash recovery blocks the process for a moment, so it is not tried for every request. */
const RETRY_MS = 3000;

/** Keeps PGlite running: after a failure, such as a full disk, the next connection starts it again. */
export class Supervisor {
  private starting: Promise<Run> | undefined;
  private lastFailedStart: { error: unknown; at: number } | undefined;

  private constructor(
    private readonly folder: string,
    private readonly reserve: Reserve,
    private run: Run,
  ) {}

  static async start(folder: string, reserve: Reserve): Promise<Supervisor> {
    return new Supervisor(folder, reserve, await startDurablePglite(folder));
  }

  readonly running = async (): Promise<Run> => {
    if (!this.run.failure) return this.run;
    if (this.lastFailedStart && performance.now() - this.lastFailedStart.at < RETRY_MS)
      throw this.lastFailedStart.error;
    return (this.starting ??= this.restart());
  };

  async stop(): Promise<void> {
    if (!this.run.failure) await this.run.pglite.close();
  }

  private async restart(): Promise<Run> {
    try {
      this.reserve.releaseForStart();
      return (this.run = await startDurablePglite(this.folder));
    } catch (error) {
      this.lastFailedStart = { error, at: performance.now() };
      throw error;
    } finally {
      this.starting = undefined;
    }
  }
}
