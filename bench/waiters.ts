import { setTimeout as sleep } from "node:timers/promises";
import { metricsOf } from "../server/testing/metrics";
import type { TestServer } from "../server/testing/server";
import { call, openPair } from "./client";
import { times } from "./measure";

const WAITERS = 10_000;

/** Parks ten long polls in each of a thousand rooms. Each promise says whether its wait ended with an ordinary answer. */
export async function parkWaiters(server: TestServer): Promise<Promise<boolean>[]> {
  const rooms = [];
  while (rooms.length < WAITERS / 10) rooms.push(...(await times(20, () => openPair(server))));
  const waits: Promise<boolean>[] = [];
  for (const [index, { api }] of rooms.entries()) {
    for (let n = 0; n < 10; n++)
      waits.push(
        call(`${api}/messages?since=2&wait=55`).then(
          () => true,
          () => false,
        ),
      );
    // In bursts that the listen queue can hold.
    if (index % 100 === 99) while (((await metricsOf(server)).parlour_readers ?? 0) < waits.length) await sleep(50);
  }
  return waits;
}
