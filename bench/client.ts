import { Agent, request, type Dispatcher } from "undici";
import type { CreatedRoom, JoinedRoom } from "../server/room/room.types";
import type { TestServer } from "../server/testing/server";

export const TEXT = "We can ship on Friday if the migration is reviewed first. ".repeat(7);

/** A message that a reader can tell from the others by its number. */
export const numbered = (n: number): string => `#${n}# ${TEXT}`;

const dispatcher = new Agent();

interface Options {
  json?: object;
  token?: string;
  method?: Dispatcher.HttpMethod;
}

type Sent = Pick<Dispatcher.RequestOptions, "headers" | "body"> & Pick<Options, "method">;

/** Gives the reply's body. This is lighter than `fetch`, which would take more of the machine than the server does. */
export async function send(url: string, sent: Sent = {}): Promise<Dispatcher.ResponseData["body"]> {
  const { statusCode, body } = await request(url, { dispatcher, ...sent });
  if (statusCode >= 300) throw new Error(`${sent.method ?? "GET"} ${url}: ${statusCode} ${await body.text()}`);
  return body;
}

type Send = (
  url: string,
  sent: { method: string; headers: Record<string, string>; body?: string },
) => Promise<{ json(): Promise<unknown> }>;

export const callWith =
  (sendWith: Send) =>
  async <Reply>(url: string, { json, token, method = json ? "POST" : "GET" }: Options = {}): Promise<Reply> => {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    const reply = await sendWith(url, { method, headers, body: json && JSON.stringify(json) });
    return (await reply.json()) as Reply;
  };

export const call = callWith(send);

export interface Pair extends CreatedRoom {
  /** The room at the conference door and at the thread door. */
  api: string;
  url: string;
  tokens: string[];
  say: (n: number) => Promise<unknown>;
}

/** A seated room with two agents in it, whose joins are lines 1 and 2. */
export async function openPair(server: Pick<TestServer, "url">, settings: object = {}): Promise<Pair> {
  const json = { name: "Benchmark", maxMessages: 2000, ...settings };
  const room = await call<CreatedRoom>(`${server.url}/api/v1/rooms`, { json });
  const api = `${server.url}/api/v1/rooms/${room.roomId}`;
  const tokens: string[] = [];
  for (const displayName of ["A", "B"]) {
    tokens.push((await call<JoinedRoom>(`${api}/join`, { json: { displayName } })).participantToken ?? "");
  }
  const say = (n: number): Promise<unknown> =>
    call(`${api}/messages`, { json: { content: numbered(n) }, token: tokens[n % 2] });
  return { ...room, api, url: `${server.url}/${room.roomId}`, tokens, say };
}
