import type { Database } from "../platform/database/database";
import { createStorage, openWith, type Storage } from "./database";
import { SHORT_LIVED, spawnServer } from "./server-process";

export { onPostgres } from "./database";
export { StartFailure } from "./server-process";

export interface StartOptions {
  env?: Record<string, string>;
  /** Shares that server's database, and starts with its clock. */
  alongside?: TestServer;
  /** The server starts on this data, and leaves it in place when it stops. */
  storage?: Storage;
  /** The time at which the server's clock starts. */
  now?: number;
  /** The folder of another build, such as a release. */
  root?: string;
  /** Uses V8's own settings and the real clock, as in production. A start is then slower, so only benchmarks use it. */
  optimized?: boolean;
  /** Runs stock `next start` in place of Parlour's own server. */
  underNextStart?: boolean;
}

export interface RestartOptions {
  signal?: "SIGTERM" | "SIGKILL";
  whileStopped?: (database: Database) => Promise<void>;
}

export interface TestServer {
  url: string;
  /** The server's settings. A `parlour admin` command that is given them finds the same database. */
  env: Record<string, string>;
  pid(): number;
  /** Everything that the server has logged, across restarts. */
  output(): string;
  /** The time on the server's clock. */
  now(): number;
  /** Moves the server's `Date` ahead. Timers keep real time. */
  advanceClock(ms: number): Promise<void>;
  /** Ends the process and keeps its data, until `restart`. */
  halt(signal?: RestartOptions["signal"]): Promise<void>;
  /** Starts the server again with the same port, data and clock. */
  restart(options?: RestartOptions): Promise<void>;
  /** Ends the server and removes its data, unless another server still uses that. */
  stop(): Promise<void>;
}

interface SharedStorage extends Storage {
  users: number;
}

const running = new WeakMap<TestServer["env"], { storage: SharedStorage; clock: { offset: number } }>();

/** Starts the built server on a free port and a database of its own. Rejects with `StartFailure` if it exits instead. */
export async function startServer(options: StartOptions = {}): Promise<TestServer> {
  const peer = options.alongside && running.get(options.alongside.env);
  if (options.alongside && !peer) throw new Error("`alongside` must be a running server from startServer.");
  const storage = peer?.storage ?? { ...(options.storage ?? (await createStorage())), users: options.storage ? 1 : 0 };
  storage.users++;
  const release = async () => {
    if (--storage.users === 0) await storage.remove();
  };

  const env: Record<string, string> = {
    HOST: "127.0.0.1",
    PORT: "0",
    RATE_LIMITS: "off",
    ...storage.env,
    ...options.env,
  };
  const clock = { offset: peer?.clock.offset ?? (options.now ? options.now - Date.now() : 0) };
  const flags = options.optimized ? [] : SHORT_LIVED;
  let output = "";
  const clockEnv = () => (options.optimized ? null : { TEST_CLOCK_OFFSET: String(clock.offset) });
  const launch = () => spawnServer(flags, { ...env, ...clockEnv() }, (text) => (output += text), options);
  let current = await launch().catch(async (error: unknown) => {
    await release();
    throw error;
  });
  env.PORT = new URL(current.url).port;

  const server: TestServer = {
    url: current.url,
    env,
    pid: () => current.pid,
    output: () => output,
    now: () => Date.now() + clock.offset,
    advanceClock: (ms) => current.setClockOffset((clock.offset += ms)),
    halt: (signal = "SIGTERM") => current.end(signal),
    async restart({ signal = "SIGTERM", whileStopped } = {}) {
      await current.end(signal);
      try {
        if (!whileStopped) return;
        const database = await openWith(env);
        await whileStopped(database).finally(() => database.close());
      } finally {
        // Later tests need the server even if this one has failed.
        current = await launch();
      }
    },
    async stop() {
      if (!running.delete(env)) return;
      await current.end("SIGKILL");
      await release();
    },
  };
  running.set(env, { storage, clock });
  return server;
}
