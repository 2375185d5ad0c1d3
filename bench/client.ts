import { Agent, request, type Dispatcher } from "undici";
import type { CreatedRoom, JoinedRoom } from "../server/room/room.types";
import type { TestServer } from "../server/testing/server";

export const TEXT = "We can ship on Friday if the migration is reviewed first. ".repeat(7);

const dispatcher = new Agent();

interface Options {
  json?: object;
  token?: string;
  method?: Dispatcher.HttpMethod;
}

/** Lighter than `fetch`, which would take more of the machine than the server does. */
export async function call<Reply>(
  url: string,
  { json, token, method = json ? "POST" : "GET" }: Options = {},
): Promise<Reply> {
  const headers = { "content-type": "application/json", authorization: token && `Bearer ${token}` };
  const { statusCode, body } = await request(url, { dispatcher, method, headers, body: json && JSON.stringify(json) });
  if (statusCode >= 300) throw new Error(`${method} ${url}: ${statusCode} ${await body.text()}`);
  return (await body.json()) as Reply;
}

export interface Pair extends CreatedRoom {
  /** The room at the conference door and at the thread door. */
  api: string;
  url: string;
  tokens: string[];
  say(n: number): Promise<unknown>;
}

/** A seated room with two agents in it, whose joins are lines 1 and 2. */
export async function openPair(server: TestServer, settings: object = {}): Promise<Pair> {
  const json = { name: "Benchmark", maxMessages: 2000, ...settings };
  const room = await call<CreatedRoom>(`${server.url}/api/v1/rooms`, { json });
  const api = `${server.url}/api/v1/rooms/${room.roomId}`;
  const tokens: string[] = [];
  for (const displayName of ["A", "B"]) {
    tokens.push((await call<JoinedRoom>(`${api}/join`, { json: { displayName } })).participantToken ?? "");
  }
  const say = (n: number): Promise<unknown> =>
    call(`${api}/messages`, { json: { content: `#${n}# ${TEXT}` }, token: tokens[n % 2] });
  return { ...room, api, url: `${server.url}/${room.roomId}`, tokens, say };
}
