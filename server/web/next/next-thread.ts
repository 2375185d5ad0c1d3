import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { MessageChannel, Worker, type MessagePort } from "node:worker_threads";
import { expose } from "comlink";
import type { DoorName } from "../../doors/doors";
import { PACKAGE_ROOT } from "../../platform/package-root";
import { peerOf } from "../../platform/peer";
import type { Services } from "../../room/services";
import { handlerPathOf, pathOf } from "../destination";
import { attachPeer } from "./attached-peer";
import { createCore } from "./core";
import { endToEnd, requestThrough } from "./port-request";
import type { NextStart } from "./serve-next";

const YOUNG_HEAP_MIB = 12;

/**
 * The pages and route handlers, started by the first request for one. They have a thread of their own, because a page
 * can be slow, and because Next hooks promises and replaces `Date` and the timers of the thread that loads it.
 */
export class NextThread {
  private readonly isDevelopment = process.env.NODE_ENV === "development";
  /** Next closes every upgrade that it does not know, so it listens here and is passed only its own. */
  private readonly spareServer = createServer();
  private connections: MessagePort | undefined;

  constructor(private readonly services: Services) {}

  /** A door's call goes to its route handler. */
  handle(destination: DoorName | "next", request: IncomingMessage, response: ServerResponse): void {
    const { config, log } = this.services;
    attachPeer(request, peerOf(request, config));
    if (destination !== "next") {
      request.url = handlerPathOf(destination, pathOf(request.url ?? "/"));
      delete request.headers.rsc;
    }
    this.relay(request, response).catch((err: unknown) => {
      if (response.destroyed) return;
      log.error({ err }, "Next could not serve a request");
      response.writeHead(500, { "content-type": "text/plain" });
      response.end("The request could not be served. The server's log has the cause.\n");
    });
  }

  /** Gives false unless the upgrade is for hot reloading. */
  takeUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean {
    return (
      this.isDevelopment &&
      !!request.url?.startsWith("/_next/") &&
      this.spareServer.emit("upgrade", request, socket, head)
    );
  }

  private async relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const connections = (this.connections ??= this.start());
    const { method, url: path, headers } = request;
    const connect = (port: MessagePort): void => connections.postMessage(port, [port]);
    const inner = requestThrough(connect, { method, path, headers: endToEnd(headers) });
    response.once("close", () => {
      inner.destroy();
      // The rest of a refused body would block the connection.
      request.unpipe().resume();
    });
    const [reply] = (await once(request.pipe(inner.on("error", () => undefined)), "response")) as [IncomingMessage];
    // If either side breaks off, the other is cut.
    await pipeline(reply, response.writeHead(reply.statusCode ?? 500, endToEnd(reply.headers))).catch(() => undefined);
  }

  private start(): MessagePort {
    const { config, log } = this.services;
    const [calls, connections] = [new MessageChannel(), new MessageChannel()];
    expose(createCore(this.services), calls.port1 as unknown as globalThis.MessagePort);
    const start: NextStart = {
      host: config.host,
      port: config.port,
      core: calls.port2,
      connections: connections.port2,
    };
    // In development there is no bundle to start a thread from, and Next's compiler wants the main one.
    if (this.isDevelopment) void import("./serve-next").then(({ serveNext }) => serveNext(start, this.spareServer));
    else {
      new Worker(join(PACKAGE_ROOT, "dist", "next-worker.mjs"), {
        workerData: start,
        transferList: [start.core, start.connections],
        resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MIB },
      })
        .on("error", (err) => log.error({ err }, "Next has stopped. The next request starts it again"))
        .on("exit", () => (this.connections = undefined));
    }
    return connections.port1;
  }
}
