import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdir, realpath, rm } from "node:fs/promises";
import { request, type IncomingMessage, type Server } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { Config } from "../platform/config";
import { withShortPath } from "../platform/database/embedded/folder-lock.mjs";
import { Refusal, type Reason } from "../platform/refusal";

// The embedded database admits one process, so the command line asks the running server. They speak HTTP over a
// socket, in a folder that only the owner of DATA_DIR can enter.

export const ROWS_TRAILER = "parlour-rows";

const folderIn = (dataDir: string): string => join(dataDir, "admin");

/** Windows has a pipe instead, to which only its maker and administrators may write. */
async function withSocket<Result>(dataDir: string, use: (path: string) => Promise<Result>): Promise<Result> {
  const folder = await realpath(folderIn(dataDir));
  if (process.platform !== "win32") return withShortPath(folder, (short) => use(join(short, "socket")));
  return use(`\\\\.\\pipe\\parlour-${createHash("sha256").update(folder.toLowerCase()).digest("hex")}`);
}

/** The caller holds the lock on `dataDir`, so any existing socket was left by a dead process. */
export async function listenOnChannel(server: Server, dataDir: string): Promise<void> {
  const folder = folderIn(dataDir);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await chmod(folder, 0o700);
  await rm(join(folder, "socket"), { force: true });
  await withSocket(dataDir, (path) => once(server.listen(path), "listening"));
}

/** Returns the running server's reply, or null if no server is running. A refusal is thrown. */
export async function askServer(config: Config, command: string, input: object = {}): Promise<IncomingMessage | null> {
  if (config.databaseUrl) return null;
  const reply = await withSocket(config.dataDir, async (socketPath) => {
    const call = request({ socketPath, method: "POST", path: `/${command}`, agent: false });
    const [response] = (await once(call.end(JSON.stringify(input)), "response")) as [IncomingMessage];
    return response;
  }).catch((error: unknown) => {
    if (["ENOENT", "ENOTDIR", "ECONNREFUSED"].includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  });
  if (!reply || reply.statusCode === 200) return reply;
  const { reason, message } = (await json(reply)) as { reason: Reason; message: string };
  throw new Refusal(reason, message);
}
