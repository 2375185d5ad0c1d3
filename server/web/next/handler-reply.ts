import type { OutgoingHttpHeaders } from "node:http";
import { PassThrough, Readable } from "node:stream";
import { ReadableStream } from "node:stream/web";
import type { Outgoing } from "../../doors/call";

const WITHOUT_BODY = [204, 304];

/** A door writes its reply to this, and a route handler gives that reply to Next as a `Response`. */
export class HandlerReply extends PassThrough implements Outgoing {
  readonly socket = null;
  readonly req: Outgoing["req"];
  /** Set once the door has begun to write. */
  response: Response | undefined;
  private readonly headers = new Headers();

  constructor(private readonly request: Request) {
    super();
    this.req = Object.assign(Readable.from(this.readBody(), { objectMode: false }), { socket: this });
    // Next aborts this signal when the caller hangs up.
    request.signal.addEventListener("abort", () => this.destroy());
  }

  setHeader(name: string, value: string): void {
    this.headers.set(name, value);
  }

  writeHead(status: number, headers: OutgoingHttpHeaders): this {
    for (const [name, value] of Object.entries(headers)) this.setHeader(name, String(value));
    const body = WITHOUT_BODY.includes(status) ? null : (ReadableStream.from(this) as BodyInit);
    this.response = new Response(body, { status, headers: this.headers });
    return this;
  }

  /** A generator leaves the body alone until it is read, so most routes can still read it from the `Request`. */
  private async *readBody(): AsyncGenerator<Uint8Array> {
    if (this.request.body) yield* this.request.body as ReadableStream<Uint8Array>;
  }
}
