import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import type { MessagePort } from "node:worker_threads";
import { wrap } from "comlink";
import { PACKAGE_ROOT } from "../../platform/package-root";
import type { Core } from "./core";
import { portServer } from "./port-socket";
import { remoteInstance } from "./remote-instance";

export interface NextStart {
  host: string;
  port: number;
  /** Leads to the server's `Core`. */
  core: MessagePort;
  /** Brings a port for each request. */
  connections: MessagePort;
}

/** Next would load a compiler to read next.config.ts. This is how its own standalone server avoids that. */
async function adoptBuiltConfig(): Promise<void> {
  const built = await readFile(join(PACKAGE_ROOT, ".next", "required-server-files.json"), "utf8");
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify((JSON.parse(built) as { config: object }).config);
}

/** Starts Next on this thread. `httpServer` brings it the upgrades for hot reloading. */
export async function serveNext(start: NextStart, httpServer: Server = createServer()): Promise<void> {
  const dev = process.env.NODE_ENV === "development";
  globalThis.parlour = remoteInstance(wrap<Core>(start.core as unknown as globalThis.MessagePort));
  process.env.AUTH_TRUST_HOST = "true";
  if (!dev) await adoptBuiltConfig();
  const { default: next } = await import("next");
  const app = next({ dev, dir: PACKAGE_ROOT, httpServer, hostname: start.host, port: start.port });
  await app.prepare();
  const handle = app.getRequestHandler();
  start.connections.on(
    "message",
    portServer((request, response) => {
      handle(request, response).catch((error: unknown) => {
        console.error(error);
        response.destroy();
      });
    }),
  );
}
