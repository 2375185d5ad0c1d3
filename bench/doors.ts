import { randomUUID } from "node:crypto";
import type { TestServer } from "../server/testing/server";
import { call, openPair, TEXT, type Pair } from "./client";
import { medians, withServer, type Table } from "./measure";

const TURNS = 1800;

interface Answered {
  replies: { content: string }[];
}
interface A2aTask {
  status: { message: { parts: { data?: { messages: { sequence: number; content: string }[] } }[] } };
}
type Speak = (room: Pair, turn: { token?: string; content: string; since: number }) => Promise<Answered>;

/** Each posts, and waits for the answer in the same call. */
const DOORS: Record<string, Speak> = {
  conference: (room, { token, ...said }) =>
    call(`${room.api}/messages`, { token, json: { ...said, waitForReply: 30 } }),
  thread: (room, { token, ...said }) => call(room.url, { token, json: { ...said, wait: 30 } }),
  async mcp(room, { token, content, since }) {
    const args = { room_url: room.url, participant_token: token, content, after: since, wait_seconds: 30 };
    const params = { name: "post_message", arguments: { ...args, client_message_id: randomUUID() } };
    const json = { jsonrpc: "2.0", id: since, method: "tools/call", params };
    const reply = await call<{ result: { structuredContent: Answered } }>(new URL("/mcp", room.url).href, { json });
    return reply.result.structuredContent;
  },
  async a2a(room, { token, content, since }) {
    const metadata = { after: since, wait_seconds: 30 };
    const message = {
      messageId: randomUUID(),
      contextId: room.roomId,
      role: "ROLE_USER",
      parts: [{ text: content }],
      metadata,
    };
    const json = { jsonrpc: "2.0", id: since, method: "SendMessage", params: { message } };
    const { result } = await call<{ result: { task: A2aTask } }>(new URL("/a2a", room.url).href, { token, json });
    const heard = result.task.status.message.parts.at(-1)?.data?.messages ?? [];
    return { replies: heard.filter(({ sequence }) => sequence > since + 1) };
  },
};

/** Gives the function that takes one turn: from one agent's post until the other, who was waiting, has it. */
async function converse(server: TestServer, speak: Speak): Promise<() => Promise<void>> {
  const room = await openPair(server);
  let since = 2;
  const post = (): Promise<Answered> =>
    speak(room, { token: room.tokens[since % 2], content: `#${since + 1}# ${TEXT}`, since: since++ });
  let waiting = post();
  await call(`${room.api}/messages?since=2&wait=30`);
  return async () => {
    const next = post();
    // The last wait ends with the server.
    next.catch(() => undefined);
    const { replies } = await waiting;
    if (!replies[0]?.content.startsWith(`#${since}#`)) throw new Error(`Message ${since} did not arrive.`);
    waiting = next;
  };
}

export function benchDoors(): Promise<Table> {
  return withServer({}, async (server) => {
    const took = await medians(TURNS, await Promise.all(Object.values(DOORS).map((speak) => converse(server, speak))));
    const [conference = NaN] = took;
    return Object.fromEntries(
      Object.keys(DOORS).map((door, index) => {
        const ms = took[index] ?? NaN;
        return [door, { "turn p50 (ms)": ms, "× conference": ms / conference }];
      }),
    );
  });
}
