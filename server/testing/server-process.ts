import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";

const READY = /Parlour is ready at (http:\/\/\S+)\r?\n/;
const STOP_TIMEOUT_MS = 15_000;
/** A server inherits only these variables, so that none of the developer's own settings can reach it. */
const INHERITED = ["PATH", "HOME", "TMPDIR", "TEMP", "TMP", "SystemRoot", "USERPROFILE"];

/** A test's process ends too soon to gain from optimized code or a small heap, so these V8 flags skip that work. */
export const SHORT_LIVED = [
  "--no-opt",
  "--liftoff-only",
  "--wasm-lazy-validation",
  "--single-threaded-gc",
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  "--initial-old-space-size=400",
  "--no-flush-bytecode",
];

/** The server exited instead of becoming ready. */
export class StartFailure extends Error {
  constructor(
    readonly exitCode: number | null,
    readonly output: string,
  ) {
    super(`The server exited with ${exitCode} before it was ready:\n${output}`);
  }
}

export interface ServerProcess {
  url: string;
  pid: number;
  setClockOffset(ms: number): Promise<void>;
  end(signal: "SIGTERM" | "SIGKILL"): Promise<void>;
}

/** Runs the built server with a movable clock, and resolves when it is ready. */
export async function spawnServer(
  flags: string[],
  env: Record<string, string>,
  log: (text: string) => void,
  { root, underNextStart }: { root?: string; underNextStart?: boolean } = {},
): Promise<ServerProcess> {
  const inherited = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  const clock = pathToFileURL("server/testing/clock.mjs").href;
  const program = underNextStart
    ? ["node_modules/next/dist/bin/next", "start", "-H", "127.0.0.1"]
    : ["dist/server.mjs"];
  const child = spawn(process.execPath, [...flags, "--import", clock, ...program], {
    cwd: root,
    env: { ...inherited, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  const closed = once(child, "close");

  const url = await new Promise<string>((resolve, reject) => {
    let startOutput = "";
    let ready: string | undefined;
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => {
        log(text);
        ready ??= READY.exec((startOutput += text))?.[1];
        if (ready) resolve(ready);
      });
    }
    closed.then(() => reject(new StartFailure(child.exitCode, startOutput)), reject);
  });

  return {
    url,
    pid: child.pid ?? 0,
    async setClockOffset(clockOffset) {
      child.send({ clockOffset });
      await once(child, "message");
    },
    async end(signal) {
      if (!child.kill(signal)) return;
      const deadline = setTimeout(() => child.kill("SIGKILL"), STOP_TIMEOUT_MS);
      await closed;
      clearTimeout(deadline);
      if (signal === "SIGTERM" && child.signalCode === "SIGKILL") throw new Error("The server ignored SIGTERM.");
    },
  };
}
