import type { Socket } from "node:net";
import type { Agent, RequestInit as UndiciInit } from "undici";
import { Refusal } from "../refusal";
import { bareHostOf, isAllowed, isPublicAddress, objectionTo } from "./destinations";
import { realNetwork, type Network, type Target } from "./network";

export interface Bounds {
  /** For the whole exchange, the reply's body included. */
  timeoutMs: number;
  /** Counted after decompression. */
  maxReplyBytes: number;
}

/** The guard stopped a call. `fetch` gives it as the `cause` of its own error. */
export class OutboundRefused extends Error {}

function limitedTo(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > maxBytes) throw new OutboundRefused(`The reply is larger than ${maxBytes} bytes.`);
      controller.enqueue(chunk);
    },
  });
}

/** Makes every call to an address that a user chose. It allows public hosts, and those that the operator lists. */
export class Outbound {
  private agent: Agent | undefined;

  constructor(
    private readonly allowedHosts: readonly string[],
    private readonly network: Network = realNetwork([]),
  ) {}

  /** Checks a URL when a user enters it. Its host is resolved and checked again for every connection. */
  refuseIfBarred(url: URL, field: string): void {
    const objection = objectionTo(this.allowedHosts, url);
    if (objection) throw new Refusal("destination_refused", `\`${field}\` ${objection}.`, { field });
  }

  async textRecordsOf(name: string): Promise<string[]> {
    return (await this.network.resolveText(name)).map((pieces) => pieces.join(""));
  }

  /** A `fetch` that is guarded and bounded. A redirect comes back as the reply, and is not followed. */
  fetchWithin({
    timeoutMs,
    maxReplyBytes,
  }: Bounds): (url: string | URL | Request, init?: RequestInit) => Promise<Response> {
    return async (url, init) => {
      // Loaded on first use: a server without webhooks or hosted agents never needs it.
      const undici = await import("undici");
      this.agent ??= new undici.Agent({
        connect: (target, done) =>
          void this.connect(target).then(
            (socket) => done(null, socket),
            (error: unknown) => done(error as Error, null),
          ),
      });
      const deadline = new AbortController();
      // Node 20 may garbage-collect an `AbortSignal.timeout` that only `any` refers to, so this uses a timer.
      setTimeout(() => deadline.abort(new DOMException("No reply in time.", "TimeoutError")), timeoutMs).unref();
      const signal = AbortSignal.any([deadline.signal, ...(init?.signal ? [init.signal] : [])]);
      const options: UndiciInit = { ...(init as UndiciInit), signal, dispatcher: this.agent, redirect: "manual" };
      const { body, status, headers } = await undici.fetch(url instanceof Request ? url.url : url, options);
      const limited = (body as ReadableStream<Uint8Array> | null)?.pipeThrough(limitedTo(maxReplyBytes));
      return new Response(limited, { status, headers: [...headers] });
    };
  }

  private async connect(target: Target): Promise<Socket> {
    const url = new URL(`${target.protocol}//${target.host}`);
    const objection = objectionTo(this.allowedHosts, url);
    if (objection) throw new OutboundRefused(`The URL ${objection}.`);
    const addresses = await this.network.resolve(bareHostOf(url));
    if (!isAllowed(this.allowedHosts, url) && !addresses.every(({ address }) => isPublicAddress(address))) {
      throw new OutboundRefused("The host resolves to a private or reserved address.");
    }
    return this.network.dial(target, addresses);
  }
}
