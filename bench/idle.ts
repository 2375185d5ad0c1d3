import { setTimeout as sleep } from "node:timers/promises";
import { metricsOf } from "../server/testing/metrics";
import type { TestServer } from "../server/testing/server";
import { withServer, type Table } from "./measure";
import { parkWaiters } from "./waiters";

const SETTLE_SECONDS = 12;
const SECONDS = 30;

async function watchIdling(server: TestServer): Promise<Table[string]> {
  await sleep(SETTLE_SECONDS * 1000);
  const before = await metricsOf(server);
  await sleep(SECONDS * 1000);
  const after = await metricsOf(server);
  const growthOf = (name: string): number => (after[name] ?? NaN) - (before[name] ?? NaN);
  return {
    waiters: after.parlour_readers ?? NaN,
    [`database calls in ${SECONDS} s`]: growthOf("parlour_database_calls_total"),
    "% of a core": (100 * growthOf("process_cpu_seconds_total")) / SECONDS,
  };
}

/** Two servers of the same age, since the jobs make calls of their own. */
export function benchIdle(): Promise<Table> {
  const env = { METRICS_PORT: "0" };
  return withServer(env, (empty) =>
    withServer(env, async (crowded) => {
      void Promise.all(await parkWaiters(crowded));
      const [none, many] = await Promise.all([watchIdling(empty), watchIdling(crowded)]);
      return { none, many };
    }),
  );
}
