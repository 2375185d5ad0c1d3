import { createServer, type Server } from "node:http";
import type { MessagePort } from "node:worker_threads";
import { wrap } from "comlink";
import { PACKAGE_ROOT } from "../../platform/package-root";
import type { Core } from "./core";
import { instanceOver } from "./core-instance";
import { portServer } from "./port-socket";

export interface NextStart {
  host: string;
  port: number;
  /** Leads to the server's `Core`. */
  core: MessagePort;
  /** Brings a port for each request. */
  connections: MessagePort;
}

/** Starts Next on this thread. `httpServer` brings it the upgrades for hot reloading. */
export async function serveNext(start: NextStart, httpServer: Server = createServer()): Promise<void> {
  const dev = process.env.NODE_ENV === "development";
  globalThis.parlour = instanceOver(wrap<Core>(start.core as unknown as globalThis.MessagePort));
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
