import { Duplex } from "node:stream";
import { setImmediate } from "node:timers";
import { protocol } from "@electric-sql/pglite";
import type pg from "pg";
import { MIB } from "../../storage/free-disk";
import { createPool } from "../pooled-database";
import type { Run } from "./durable-pglite";
import type { Reserve } from "./reserve";

/** With more free space than this, the checkpoint can be left to `runMaintenance`. */
const SHORT_OF_SPACE_BYTES = 1024 * MIB;

const STARTUP = 0;
const TERMINATE = "X".charCodeAt(0);
/** AuthenticationOk, then ReadyForQuery. */
const WELCOME = Buffer.from("R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I", "latin1");

/**
 * Wraps PGlite as a node-postgres pool of one connection. The pool is the only queue, so no caller's statement can land
 * in another's transaction, and Prisma's adapter works as it does with PostgreSQL. An in-memory database has no
 * `reserve`.
 */
export function pglitePool(running: () => Promise<Run>, reserve?: Reserve): pg.Pool {
  return createPool({
    max: 1,
    stream: () => new PgliteSocket(running, reserve),
    // Spelled out, so that PGSSLMODE and the like in the environment do not apply.
    host: "embedded",
    user: "postgres",
    ssl: false,
  });
}

/** Carries the wire protocol to PGlite within the process. A query's messages arrive together and take one call. */
class PgliteSocket extends Duplex {
  private run: Run | undefined;
  private knownSegment: string | undefined;

  constructor(
    private readonly running: () => Promise<Run>,
    private readonly reserve?: Reserve,
  ) {
    super();
  }

  connect(): void {
    this.running().then(
      (run) => {
        this.run = run;
        this.emit("connect");
      },
      (error: unknown) => this.destroy(error as Error),
    );
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    const request = Buffer.concat(chunks.map(({ chunk }) => chunk));
    if (request[0] === TERMINATE) {
      done();
      this.destroy();
      return;
    }
    try {
      if (this.reserve) this.makeSpace(this.reserve);
      const reply = request[0] === STARTUP ? this.startSession() : this.exchange(request);
      // Answering on the next turn of the event loop lets network requests be served between queued queries.
      setImmediate(() => this.push(reply));
      done();
    } catch (error) {
      done(error as Error);
    }
  }

  /**
   * Frees disk space before a query. PGlite never checkpoints by itself, and its write-ahead log gets a copy of each
   * page that is deleted from or first read. A checkpoint lets the log reuse its files, so that a long deletion or a
   * backup fits on a nearly full disk. It does not affect an open transaction.
   */
  private makeSpace(reserve: Reserve): void {
    reserve.releaseForQuery();
    if (this.run?.logSegment === this.knownSegment) return;
    this.knownSegment = this.run?.logSegment;
    if (reserve.freeBytes < SHORT_OF_SPACE_BYTES) this.exchange(protocol.serialize.query("CHECKPOINT"));
  }

  /** PGlite has a single session, so a new connection must clear what the previous one left. */
  private startSession(): Buffer {
    this.exchange(protocol.serialize.query("ROLLBACK"));
    this.exchange(protocol.serialize.query("DISCARD ALL"));
    return WELCOME;
  }

  private exchange(request: Uint8Array): Buffer {
    const { run } = this;
    if (!run?.pglite.ready) throw new Error("Connection terminated: the embedded database is closed");
    const parts: Buffer[] = [];
    // The work is done by the time this returns. Unlike `execProtocolRawSync`, it leaves the reply unparsed.
    run.pglite
      .execProtocolRawStream(request, { syncToFs: false, onRawData: (bytes) => parts.push(Buffer.from(bytes)) })
      .catch((error: unknown) => this.destroy(error as Error));
    if (run.failure) throw run.failure;
    return Buffer.concat(parts);
  }
}
