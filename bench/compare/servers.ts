import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { devNull } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { createEmptyFolder, createPostgresStorage, onPostgres } from "../../server/testing/database";
import { startServer } from "../../server/testing/server";
import { send } from "../client";
import { openSeatedRoom, openTopic, type Room } from "./rooms";

export interface Running {
  pid: number;
  openRoom(): Promise<Room>;
  stop(): Promise<void>;
}

/** Starts a server on loopback, with no data and no rate limits. */
export type Start = () => Promise<Running>;

/** A server in use has served a page, and Parlour loads Next only then. */
const visitPage = async (url: string): Promise<string> =>
  (await send(url, { headers: { accept: "text/html" } })).text();

/** The build in `root`, with the memory settings of `npm start`. */
export function parlour(root: string): Start {
  if (!existsSync(join(root, "dist", "server.mjs"))) {
    throw new Error(`${root} holds no built Parlour. Run \`npm run build\` there first.`);
  }
  const env = { MALLOC_ARENA_MAX: "2", NODE_OPTIONS: "--v8-pool-size=1" };
  return async () => {
    // The database starts empty, because another release would refuse this one's migrations.
    const storage = await (onPostgres ? createPostgresStorage() : createEmptyFolder());
    const server = await startServer({ root, env, storage, optimized: true });
    await visitPage(server.url);
    return {
      pid: server.pid(),
      openRoom: () => openSeatedRoom(server.url),
      stop: () => server.stop().then(() => storage.remove()),
    };
  };
}

/** Runs a program that takes its port as an argument, and resolves once it has served a page. */
async function launch(program: string, argsFor: (port: number) => string[]) {
  const portHolder = createServer().listen(0, "127.0.0.1");
  await once(portHolder, "listening");
  const { port } = portHolder.address() as AddressInfo;
  await new Promise((resolve) => portHolder.close(resolve));

  // The program gets none of the user's settings.
  const env = { PATH: process.env.PATH, NODE_ENV: "production" } as const;
  const child = spawn(program, argsFor(port), { env, stdio: ["ignore", "ignore", "pipe"] });
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  const closed = once(child, "close");
  let said = "";
  child.stderr.on("data", (text: Buffer) => (said += text.toString()));
  const url = `http://127.0.0.1:${port}`;
  while ((await visitPage(url).catch(() => null)) === null) {
    if (await Promise.race([closed, sleep(50)])) throw new Error(`${program} stopped before it listened:\n${said}`);
  }
  async function stop(): Promise<void> {
    process.off("exit", kill);
    kill();
    await closed;
  }
  return { url, pid: child.pid ?? NaN, stop };
}

/** ntfy writes each message to SQLite before it answers. With these pragmas it does not sync each one, as Parlour does. */
export function ntfy(): Start {
  const program = process.env.TEST_NTFY || "ntfy";
  const help = spawnSync(program, ["serve", "--help"], { encoding: "utf8" });
  if (help.error || !help.stdout.includes("--listen-http")) {
    throw new Error(
      `The comparison needs ntfy's server, and "${program}" is missing or cannot serve. ` +
        "Install it from https://ntfy.sh or conda-forge, then put it on PATH or give its path as TEST_NTFY.",
    );
  }
  return async () => {
    const folder = await createEmptyFolder();
    const { url, pid, stop } = await launch(program, (port) => [
      "serve",
      `--config=${devNull}`,
      `--listen-http=127.0.0.1:${port}`,
      `--cache-file=${join(folder.env.DATA_DIR, "messages.db")}`,
      "--cache-startup-queries=PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA temp_store=MEMORY;",
      "--visitor-request-limit-exempt-hosts=127.0.0.1",
      "--visitor-subscription-limit=1000000",
    ]);
    return { pid, openRoom: () => Promise.resolve(openTopic(url)), stop: () => stop().then(() => folder.remove()) };
  };
}

export function bareNode(): Start {
  // It is compiled here, because a TypeScript loader in its process would count as its memory.
  const { outputFiles } = buildSync({ entryPoints: ["bench/compare/bare-server.ts"], format: "esm", write: false });
  const args = ["--input-type=module", "--eval", outputFiles[0]?.text ?? ""];
  return async () => {
    const { url, pid, stop } = await launch(process.execPath, (port) => [...args, String(port)]);
    return { pid, openRoom: () => openSeatedRoom(url), stop };
  };
}
