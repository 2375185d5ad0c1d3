import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { tlsCertificate } from "./tls-certificate";

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  body: string;
  json: Record<string, unknown>;
}

/** A status, or a function that answers as it likes, or never. */
type Answer = number | ((response: ServerResponse, received: Received) => void);

export interface Inbox {
  url: string;
  received(): Received[];
  answerWith(answer: Answer): void;
}

export interface Receiver {
  port: number;
  /** A server that is started with these settings trusts the receiver, and may reach it. */
  env: Record<string, string>;
  /** A new path, which answers 200 unless told otherwise. */
  inbox(answer?: Answer, path?: string): Inbox;
  stop(): void;
}

/** An HTTPS receiver of webhooks on loopback. */
export async function startReceiver(): Promise<Receiver> {
  const { key, cert } = await tlsCertificate("localhost", {
    hosts: [
      { type: "dns", value: "localhost" },
      { type: "ip", value: "127.0.0.1" },
    ],
  });
  const folder = mkdtempSync(join(tmpdir(), "parlour-receiver-"));
  writeFileSync(join(folder, "ca.pem"), cert);

  const paths = new Map<string, { answer: Answer; requests: Received[] }>();
  async function receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = "", headers } = request;
    const { answer = 404, requests = [] } = paths.get(url.replace(/\?.*/, "")) ?? {};
    const bytes = await buffer(request).catch(() => null);
    if (bytes === null) return;
    const body = bytes.toString();
    const json = (headers["content-type"] === "application/json" ? JSON.parse(body) : {}) as Received["json"];
    const received = { url, headers, bytes, body, json };
    requests.push(received);
    if (typeof answer === "function") answer(response, received);
    else response.writeHead(answer).end();
  }
  const server = createServer({ key, cert }, (request, response) => void receive(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    port,
    env: { NODE_EXTRA_CA_CERTS: join(folder, "ca.pem"), OUTBOUND_ALLOW_HOSTS: `localhost:${port}, 127.0.0.1:${port}` },
    inbox(answer = 200, path = `/${paths.size + 1}`) {
      const state = { answer, requests: [] as Received[] };
      paths.set(path, state);
      return {
        url: `https://localhost:${port}${path}`,
        received: () => [...state.requests],
        answerWith: (next) => void (state.answer = next),
      };
    },
    stop() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}
