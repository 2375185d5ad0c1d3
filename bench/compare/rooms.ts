import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { call, numbered, openPair, send } from "../client";
import { timed, times } from "../measure";

type Hear = (n: number) => void;
type StopWatching = () => void;

/** What the comparison does in a room, on whichever server. Messages are known by their numbers. */
export interface Room {
  say(n: number): Promise<unknown>;
  /** Opens an event stream, and resolves once the server has accepted it. */
  watch(hear: Hear): Promise<StopWatching>;
  /** Reads and parses all that was said, and gives the number of messages. */
  readAll(): Promise<number>;
  /** Has two agents answer each other in a new room. Gives each turn's time, from the post until the other has it. */
  talk(turns: number): Promise<number[]>;
}

async function follow(url: string, hear: Hear): Promise<StopWatching> {
  const body = await send(url);
  createInterface({ input: body })
    .on("line", (line) => {
      const [, n] = /#(\d+)#/.exec(line) ?? [];
      if (n) hear(Number(n));
    })
    // Every stream ends by being cut, here or by the server's end. A lost message shows as a measurement that hangs.
    .on("error", () => undefined);
  return () => void body.destroy();
}

interface Lines {
  messages?: { content: string }[];
  replies?: { content: string }[];
}

/** A seated room at the conference door. Each agent posts and waits for the answer in one call. */
export async function openSeatedRoom(url: string): Promise<Room> {
  const { api, tokens, say } = await openPair({ url });
  const afterJoins = `${api}/messages?since=2`;
  return {
    say,
    watch: (hear) => follow(`${api}/stream`, hear),
    readAll: async () => (await call<Lines>(`${afterJoins}&limit=500`)).messages?.length ?? 0,
    async talk(turns) {
      const took: number[] = [];
      let listener = call<Lines>(`${afterJoins}&wait=30`);
      for (let n = 0; n < turns; n++) {
        const json = { content: numbered(n), waitForReply: n + 1 < turns ? 30 : 0 };
        const began = performance.now();
        const speaker = call<Lines>(`${api}/messages`, { json, token: tokens[n % 2] });
        const { replies, messages = replies } = await listener;
        took.push(performance.now() - began);
        if (messages?.at(-1)?.content !== json.content) throw new Error(`Message ${n} did not arrive.`);
        listener = speaker;
      }
      await listener;
      return took;
    },
  };
}

/** ntfy has no call that posts and waits. So each agent holds a stream on a topic of its own, which is its fastest way. */
export function openTopic(url: string): Room {
  const topic = `${url}/${randomUUID()}`;
  const publish = async (to: string, n: number): Promise<unknown> =>
    (await send(to, { method: "POST", body: numbered(n) })).json();
  return {
    say: (n) => publish(topic, n),
    watch: (hear) => follow(`${topic}/sse`, hear),
    async readAll() {
      const lines = await (await send(`${topic}/json?poll=1&since=all`)).text();
      return lines.match(/.+/g)?.map((line): unknown => JSON.parse(line)).length ?? 0;
    },
    async talk(turns) {
      const heard = new EventEmitter();
      const streams = await times(2, (agent) => follow(`${topic}_${agent}/json`, (n) => heard.emit(String(n))));
      const lastPosts: Promise<unknown>[] = [];
      const took: number[] = [];
      for (let n = 0; n < turns; n++) {
        const agent = n % 2;
        const turn = async (): Promise<void> => {
          // An agent makes one post at a time, as it does on Parlour.
          await lastPosts[agent];
          lastPosts[agent] = publish(`${topic}_${agent}`, n);
          await once(heard, String(n));
        };
        took.push(await timed(turn));
      }
      await Promise.all(lastPosts);
      for (const stop of streams) stop();
      return took;
    },
  };
}
