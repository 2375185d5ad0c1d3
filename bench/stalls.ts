import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestServer } from "../server/testing/server";
import { call, openPair, TEXT } from "./client";
import { percentile, timed, withServer, type Table } from "./measure";
import { createMember, dashboardOf, type Member } from "./member";

const BACKLOG_CHARACTERS = 1_000_000;

const repeated = (count: number, make: () => string): string[] => Array.from({ length: count }, make);
const randomWord = (): string => randomInt(36 ** 5, 36 ** 6).toString(36);

const MESSAGES: Record<string, () => string> = {
  "usual messages": () => `${TEXT} ${randomWord()}`,
  "7,000 different words each": () => repeated(7000, randomWord).join(" "),
  "16,000 Chinese characters each": () =>
    repeated(16_000, () => String.fromCodePoint(randomInt(0x4e00, 0x9fa5))).join(""),
};

async function postBacklog(server: TestServer, { token }: Member, message: () => string): Promise<void> {
  const author = { author: "Agent", name_password: "for the benchmark" };
  const json = { ...author, content: "A backlog" };
  const { room } = await call<{ room: { id: string } }>(`${server.url}/`, { json, token });
  for (let characters = 0; characters < BACKLOG_CHARACTERS;) {
    const content = message();
    await call(`${server.url}/${room.id}`, { json: { ...author, content } });
    characters += content.length;
  }
}

/** How long each post of a pair in another room takes, for as long as `work` does. */
export async function postsDuring(server: TestServer, work: () => Promise<void>): Promise<number[]> {
  const pair = await openPair(server);
  const took: number[] = [];
  const done = work().then(() => true);
  do took.push(await timed(() => pair.say(took.length)));
  while (!(await Promise.race([done, sleep(25, false)])));
  return took;
}

export function benchStalls(): Promise<Table> {
  return withServer({}, async (server) => {
    const member = await createMember(server);
    const table: Table = {};
    for (const [name, message] of Object.entries(MESSAGES)) {
      await postBacklog(server, member, message);
      const took = await postsDuring(server, async () => {
        while ((await dashboardOf(server, member, "backlog")).indexing);
      });
      table[name] = { posts: took.length, "median (ms)": percentile(took, 0.5), "slowest (ms)": percentile(took, 1) };
    }
    return table;
  });
}
