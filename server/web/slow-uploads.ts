import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";

/** An upload goes on past the time for receiving a request, for as long as each such period brings this much. */
const LEAST_BYTES = 64 * 1024;

interface Upload {
  request: IncomingMessage;
  bytesSeen: number;
}

/** Node has one time limit for all requests, and a large file on a slow line needs longer. */
export class SlowUploads {
  private readonly uploads = new WeakMap<Duplex, Upload>();

  constructor(private readonly periodMs: number) {}

  note(request: IncomingMessage): void {
    this.uploads.set(request.socket, { request, bytesSeen: 0 });
  }

  /** For a connection whose time is up: gives up now, or once its upload stalls. */
  giveUpUnlessMoving(connection: Duplex, giveUp: () => void): void {
    const upload = this.uploads.get(connection);
    if (!upload || upload.request.complete) {
      giveUp();
      return;
    }
    const check = (): void => {
      const { complete, socket } = upload.request;
      if (complete || connection.destroyed) return;
      if (socket.bytesRead - upload.bytesSeen < LEAST_BYTES) {
        giveUp();
        return;
      }
      upload.bytesSeen = socket.bytesRead;
      setTimeout(check, this.periodMs).unref();
    };
    check();
  }
}
