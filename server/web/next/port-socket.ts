import { createServer, request, type ClientRequest, type RequestListener, type RequestOptions } from "node:http";
import { Duplex } from "node:stream";
import type { MessagePort } from "node:worker_threads";

/** Asks the other end for its next write. */
const MORE = null;
/** Above the public server's limit, to leave room for the headers that it adds. */
const HEADER_BYTES = 256 * 1024;

/** A connection between two threads, with back-pressure. It needs no address, so nothing else can reach it. */
export class PortSocket extends Duplex {
  private written: ((error?: Error) => void) | undefined;
  private isFull = false;
  private isCut = false;

  constructor(private readonly port: MessagePort) {
    super({ allowHalfOpen: false });
    port.on("message", (bytes: Uint8Array | typeof MORE) => {
      if (bytes === MORE) this.finishWrite();
      else if (this.push(bytes)) port.postMessage(MORE);
      else this.isFull = true;
    });
    port.on("close", () => {
      this.isCut = true;
      this.push(null);
      this.finishWrite();
    });
  }

  /** The public connection has the time limits. */
  setTimeout(): void {}

  override _read(): void {
    if (this.isFull) this.port.postMessage(MORE);
    this.isFull = false;
  }

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    if (this.isCut) {
      done(new Error("The other thread has closed the connection."));
      return;
    }
    // A small buffer is a view of a pool, all of which would be sent.
    const bytes = new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk)));
    this.written = done;
    this.port.postMessage(bytes, [bytes.buffer]);
  }

  override _final(done: () => void): void {
    this.port.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.port.close();
    done(error);
  }

  private finishWrite(): void {
    const { written } = this;
    this.written = undefined;
    written?.();
  }
}

/** An HTTP server for such connections. Each carries one request. */
export function portServer(listener: RequestListener): (port: MessagePort) => void {
  const server = createServer({ maxHeaderSize: HEADER_BYTES }, listener);
  return (port) => void server.emit("connection", new PortSocket(port));
}

/** Begins a request to the `portServer` at the other end of `port`. */
export function requestThrough(port: MessagePort, options: RequestOptions): ClientRequest {
  return request({ ...options, maxHeaderSize: HEADER_BYTES, createConnection: () => new PortSocket(port) });
}
