import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { finished } from "node:stream/promises";
import type { Config } from "../platform/config";
import { PACKAGE_ROOT } from "../platform/package-root";
import { hookPromisesOnlyDuring } from "./promise-hooks";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Next would load a compiler to read next.config.ts. This is how its own standalone server avoids that. */
async function adoptBuiltConfig(): Promise<void> {
  const built = await readFile(join(PACKAGE_ROOT, ".next", "required-server-files.json"), "utf8");
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify((JSON.parse(built) as { config: object }).config);
}

/** The pages and route handlers, started by the first request for one. */
export class NextApp {
  private readonly isDevelopment = process.env.NODE_ENV === "development";
  /** Next closes every upgrade that it does not know, so it listens here and is passed only its own. */
  private readonly spareServer = createServer();
  private handler: Promise<Handler> | undefined;

  constructor(private readonly config: Pick<Config, "host" | "port">) {}

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const handler = await (this.handler ??= this.start());
    await handler(request, response);
  }

  /** Gives false unless the upgrade is for hot reloading. */
  takeUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean {
    return (
      this.isDevelopment &&
      !!request.url?.startsWith("/_next/") &&
      this.spareServer.emit("upgrade", request, socket, head)
    );
  }

  private async start(): Promise<Handler> {
    if (!this.isDevelopment) await adoptBuiltConfig();
    const { default: next } = await import("next");
    const { host: hostname, port } = this.config;
    const app = next({ dev: this.isDevelopment, dir: PACKAGE_ROOT, httpServer: this.spareServer, hostname, port });
    await app.prepare();
    const handler = app.getRequestHandler();
    if (this.isDevelopment) return handler;
    const whileHooked = hookPromisesOnlyDuring();
    return async (request, response) => {
      const sent = finished(response).catch(() => undefined);
      await whileHooked(() => Promise.all([handler(request, response), sent]));
    };
  }
}
