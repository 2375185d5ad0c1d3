import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";

/** An upload goes on past the time for receiving a request, for as long as each such period brings this much. */
const LEAST_BYTES = 64 * 1024;

/** Node has one time limit for all requests, and a large file on a slow line needs longer. */
export class SlowUploads {
  private readonly latestWrites = new WeakMap<Duplex, IncomingMessage>();

  constructor(
    private readonly periodMs: number,
    private readonly isUpload: (request: IncomingMessage) => boolean,
  ) {}

  note(request: IncomingMessage): void {
    if (request.method === "POST" || request.method === "PUT") this.latestWrites.set(request.socket, request);
  }

  /** For a connection whose time is up: gives up now, or once its upload stalls. */
  giveUpUnlessMoving(connection: Duplex, giveUp: () => void): void {
    const request = this.latestWrites.get(connection);
    if (!request || request.complete || !this.isUpload(request)) {
      giveUp();
      return;
    }
    const check = (bytesSeen: number): void => {
      const { complete, socket } = request;
      if (complete || connection.destroyed) return;
      if (socket.bytesRead - bytesSeen < LEAST_BYTES) giveUp();
      else setTimeout(check, this.periodMs, socket.bytesRead).unref();
    };
    check(0);
  }
}
