import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { MessageChannel, Worker, type MessagePort } from "node:worker_threads";
import { expose } from "comlink";
import { KeyedQueue } from "../../platform/keyed-queue";
import { PACKAGE_ROOT } from "../../platform/package-root";
import type { Services } from "../../room/services";
import { pathOf } from "../door-for";
import { attachPeer } from "./attached-peer";
import { createCore } from "./core";
import { requestThrough } from "./port-socket";
import type { NextStart } from "./serve-next";

const YOUNG_HEAP_MIB = 12;
/** A path's first segment of this length is the id of a room or an organization, or the key of a seat. */
const ID_LENGTH = 36;

/** Leaves out the headers that describe one connection, and not the request or its reply. */
function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const { connection, "keep-alive": keepAlive, expect, upgrade, ...rest } = headers;
  return rest;
}

/**
 * Next, which the first request for a page starts. It has a thread of its own, because a page can be slow, and because
 * Next hooks promises and replaces `Date` and the timers of the thread that loads it.
 */
export class NextThread {
  private readonly isDevelopment = process.env.NODE_ENV === "development";
  /** Next closes every upgrade that it does not know, so it listens here and is passed only its own. */
  private readonly spareServer = createServer();
  private readonly turns = new KeyedQueue();
  private connections: MessagePort | undefined;

  constructor(private readonly services: Services) {}

  handle(request: IncomingMessage, response: ServerResponse): void {
    const { config, log } = this.services;
    attachPeer(request, config);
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

  /** The pages of one room take turns, so that a crowd which loads them delays any other page by only one. */
  private async relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const isRead = request.method === "GET" || request.method === "HEAD";
    const id = pathOf(request.url)
      .split("/")
      .find(({ length }) => length >= ID_LENGTH);
    const ask = (): Promise<IncomingMessage> => this.ask(request, response, isRead);
    const reply = await (isRead && id ? this.turns.run(id.toLowerCase(), ask) : ask());
    // If either side breaks off, the other is cut.
    await pipeline(reply, response.writeHead(reply.statusCode ?? 500, endToEnd(reply.headers))).catch(() => undefined);
  }

  /** Resolves when Next's reply begins, which is once a page has been rendered. */
  private async ask(request: IncomingMessage, response: ServerResponse, isRead: boolean): Promise<IncomingMessage> {
    if (response.destroyed) throw new Error("The caller left while it waited for its turn.");
    const { method, url: path, headers } = request;
    // Some proxies give a GET an empty body. Next must see none, or it would take the request for a door's call.
    const { "content-length": length, "transfer-encoding": framing, ...withoutBody } = headers;
    const { port1, port2 } = new MessageChannel();
    const inner = requestThrough(port1, { method, path, headers: endToEnd(isRead ? withoutBody : headers) });
    (this.connections ??= this.start()).postMessage(port2, [port2]);
    inner.on("error", () => undefined);
    response.once("close", () => {
      inner.destroy();
      // The rest of a refused body would block the connection.
      request.unpipe().resume();
    });
    const [reply] = (await once(isRead ? inner.end() : request.pipe(inner), "response")) as [IncomingMessage];
    return reply;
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
