import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { percentile, timed, times } from "../measure";
import type { Running } from "./servers";

export const FULL = {
  warmUpTurns: 300,
  loneTurns: 1000,
  pairs: 64,
  turnsOfAPair: 200,
  roomsToRead: 30,
  messagesToRead: 500,
  viewersOfOneRoom: 1000,
  postsToViewers: 40,
  watchedRooms: 1000,
};
export type Sizes = typeof FULL;

/** These sizes show that the comparison works. They are too small to give figures. */
export const SHORT: Sizes = {
  warmUpTurns: 5,
  loneTurns: 50,
  pairs: 8,
  turnsOfAPair: 10,
  roomsToRead: 3,
  messagesToRead: 20,
  viewersOfOneRoom: 50,
  postsToViewers: 3,
  watchedRooms: 10,
};

const WARM_UP_PAIRS = 8;
const VIEWERS_OF_A_WATCHED_ROOM = 10;
const SETTLE_MS = 2000;

/** Opening everything at once would overflow the server's listen queue. */
async function inBatches<Result>(count: number, size: number, open: () => Promise<Result>): Promise<Result[]> {
  const opened: Result[] = [];
  while (opened.length < count) opened.push(...(await times(Math.min(size, count - opened.length), open)));
  return opened;
}

async function turnsASecond(server: Running, pairs: number, turns: number): Promise<number> {
  const rooms = await times(pairs, () => server.openRoom());
  const ms = await timed(() => Promise.all(rooms.map((room) => room.talk(turns))));
  return (pairs * turns) / (ms / 1000);
}

/** Each room is read only once, so that no cache of replies can answer. */
async function firstReadMs(server: Running, { roomsToRead, messagesToRead }: Sizes): Promise<number> {
  const rooms = await times(roomsToRead, () => server.openRoom());
  for (let n = 0; n < messagesToRead; n++) await Promise.all(rooms.map((room) => room.say(n)));
  const took: number[] = [];
  for (const room of rooms) {
    const began = performance.now();
    const count = await room.readAll();
    took.push(performance.now() - began);
    if (count !== messagesToRead) throw new Error(`A read gave ${count} of ${messagesToRead} messages.`);
  }
  return percentile(took, 0.5);
}

/** Times each post until the last viewer has it. */
async function reachMs(server: Running, { viewersOfOneRoom, postsToViewers }: Sizes): Promise<number> {
  const room = await server.openRoom();
  const reachedAll = new EventEmitter();
  const reached: number[] = [];
  const hear = (n: number): void => {
    reached[n] = (reached[n] ?? 0) + 1;
    if (reached[n] === viewersOfOneRoom) reachedAll.emit(String(n));
  };
  const streams = await inBatches(viewersOfOneRoom, 100, () => room.watch(hear));
  const took: number[] = [];
  for (let n = 0; n < postsToViewers; n++) {
    took.push(await timed(() => Promise.all([once(reachedAll, String(n)), room.say(n)])));
  }
  for (const stop of streams) stop();
  return percentile(took, 0.5);
}

async function residentMiB(server: Running, { watchedRooms }: Sizes): Promise<number> {
  const streams = await inBatches(watchedRooms, 10, async () => {
    const room = await server.openRoom();
    return times(VIEWERS_OF_A_WATCHED_ROOM, () => room.watch(() => undefined));
  });
  await sleep(SETTLE_MS);
  const kib = Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)], { encoding: "utf8" }));
  for (const stop of streams.flat()) stop();
  return kib / 1024;
}

/** Puts one server through every workload, and gives its figure for each row of the table. */
export async function measure(server: Running, sizes: Sizes): Promise<Record<string, number>> {
  await turnsASecond(server, WARM_UP_PAIRS, sizes.warmUpTurns);
  const turns = await (await server.openRoom()).talk(sizes.loneTurns);
  const viewers = sizes.watchedRooms * VIEWERS_OF_A_WATCHED_ROOM;
  return {
    [`${sizes.pairs} pairs (turns a second)`]: await turnsASecond(server, sizes.pairs, sizes.turnsOfAPair),
    "turn p50 (ms)": percentile(turns, 0.5),
    "turn p99 (ms)": percentile(turns, 0.99),
    [`first read of ${sizes.messagesToRead} messages (ms)`]: await firstReadMs(server, sizes),
    [`reach ${sizes.viewersOfOneRoom} viewers (ms)`]: await reachMs(server, sizes),
    [`memory with ${viewers} viewers (MiB)`]: await residentMiB(server, sizes),
  };
}
