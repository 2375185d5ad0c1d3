import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

const SETTINGS = {
  // The default, fdatasync, is a call that does nothing in this build.
  wal_sync_method: "fsync",
  shared_buffers: "16MB",
  maintenance_work_mem: "16MB",
  min_wal_size: "32MB",
  max_wal_size: "128MB",
  timezone: "UTC",
  log_min_messages: "fatal",
  log_min_error_statement: "panic",
};

/** Matches write-ahead log files. Their size is fixed, so the cheaper `fdatasync` is enough for them. */
const LOG_SEGMENT = /[\dA-F]{24}$/;

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number; path: string }) => number };
  tryFSOperation(operation: () => void): void;
}

/** The parts of PGlite's Emscripten module that this file patches. */
interface Runtime {
  NODEFS: NodeFileSystem;
  FS: { streams: ({ nfd?: number } | null)[] };
  stackRestore(): void;
}

/** PGlite's file system ignores fsync. This one really syncs, and does so before crash recovery begins. */
class SyncingFS extends NodeFS {
  private runtime: Runtime | undefined;

  constructor(
    folder: string,
    private readonly onLogSync: (segment: string) => void,
  ) {
    super(folder);
  }

  /** Stops PGlite as a crash would: all later file operations fail, and its open files are closed. */
  abandon(failure: Error): void {
    const { runtime } = this;
    if (!runtime) return;
    this.runtime = undefined;
    // PGlite's query loop swallows every exception but one from `stackRestore`.
    runtime.NODEFS.tryFSOperation = runtime.stackRestore = (): never => {
      throw failure;
    };
    for (const descriptor of new Set(runtime.FS.streams.map((stream) => stream?.nfd))) {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }

  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (module: unknown): void => {
      const { NODEFS } = (this.runtime = module as Runtime);
      NODEFS.stream_ops.fsync = ({ nfd, path }) => {
        const isLog = LOG_SEGMENT.test(path);
        if (isLog) this.onLogSync(path);
        NODEFS.tryFSOperation(() => (isLog ? fs.fdatasyncSync(nfd) : syncDescriptor(nfd)));
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

export function syncDescriptor(descriptor: number): void {
  // Windows cannot sync a folder.
  if (process.platform === "win32" && fs.fstatSync(descriptor).isDirectory()) return;
  fs.fsyncSync(descriptor);
}

/** One run of PGlite. After a failure it takes no more queries, and a new run must do crash recovery. */
export interface Run {
  pglite: PGlite;
  failure?: Error;
  /** The write-ahead log file that was last synced. A new file starts every 16 MiB. */
  logSegment?: string;
}

/** Builds an error with PostgreSQL's code for a full disk or for an I/O failure. */
function failureFrom(line: string): Error {
  const code = /No space left|File too large|Quota exceeded/i.test(line) ? "53100" : "58030";
  return Object.assign(new Error(`The embedded database in DATA_DIR has stopped: ${line}`), { code });
}

/** Starts PGlite on an existing cluster, such that a commit returns only when it is on disk. */
export async function startDurablePglite(folder: string): Promise<Run> {
  const files = new SyncingFS(folder, (segment) => (run.logSegment = segment));
  const run: Run = {
    pglite: new PGlite({
      fs: files,
      startParams: [
        ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
        ...Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
      ],
      onStderr(line) {
        // After a failed write to its log PostgreSQL must restart. PGlite would carry on in an unknown state.
        if (/\b(PANIC|FATAL): /.test(line)) files.abandon((run.failure ??= failureFrom(line)));
        return false;
      },
    }),
  };
  await run.pglite.waitReady.catch((error: unknown) => {
    throw run.failure ?? error;
  });
  if (run.failure) throw run.failure;
  return run;
}
