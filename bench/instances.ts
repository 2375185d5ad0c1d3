import { metricsOf } from "../server/testing/metrics";
import { onPostgres, startServer, type TestServer } from "../server/testing/server";
import { call, openPair, TEXT } from "./client";
import { timed, times, withServer, type Table } from "./measure";

const PAIRS = 64;
const [WARMING_TURNS, TURNS] = [60, 150];
const MOST_INSTANCES = 3;
const ENV = { METRICS_PORT: "0" };

/** Gives the function that plays a room's turns. Its two agents call two neighbouring instances. */
async function splitPair(servers: TestServer[], index: number, turns: number): Promise<() => Promise<unknown>> {
  const serverOf = (side: number): TestServer => servers[(index + side) % servers.length] as TestServer;
  const { roomId, tokens } = await openPair(serverOf(0));
  async function speak(side: number): Promise<void> {
    const url = `${serverOf(side).url}/api/v1/rooms/${roomId}/messages`;
    if (side === 1) await call(`${url}?since=2&wait=30`);
    for (let turn = side; turn < turns; turn += 2) {
      const isLast = turn === turns - 1;
      const json = { content: `#${turn}# ${TEXT}`, waitForReply: isLast ? 0 : 30 };
      const { replies } = await call<{ replies: { content: string }[] }>(url, { json, token: tokens[side] });
      if (!isLast && !replies[0]?.content.startsWith(`#${turn + 1}#`)) throw new Error(`Turn ${turn} got no answer.`);
    }
  }
  return () => times(2, speak);
}

async function cpuSecondsOf(servers: TestServer[]): Promise<number> {
  const metrics = await Promise.all(servers.map(metricsOf));
  return metrics.reduce((sum, each) => sum + (each.process_cpu_seconds_total ?? NaN), 0);
}

async function converse(servers: TestServer[], turns: number): Promise<Table[string]> {
  const pairs = await times(PAIRS, (index) => splitPair(servers, index, turns));
  const before = await cpuSecondsOf(servers);
  const ms = await timed(() => Promise.all(pairs.map((play) => play())));
  const cpuSeconds = (await cpuSecondsOf(servers)) - before;
  return {
    "turns a second": (PAIRS * turns * 1000) / ms,
    "the instances' CPU for a turn (ms)": (cpuSeconds * 1000) / (PAIRS * turns),
  };
}

/** The same load on one, two and three instances. The embedded database takes only one. */
export function benchInstances(): Promise<Table> {
  return withServer(ENV, async (first) => {
    const servers = [first];
    const table: Table = {};
    try {
      for (let count = 1; count <= (onPostgres ? MOST_INSTANCES : 1); count++) {
        if (count > 1) servers.push(await startServer({ env: ENV, optimized: true, alongside: first }));
        await converse(servers, WARMING_TURNS);
        table[count] = await converse(servers, TURNS);
      }
      return table;
    } finally {
      for (const server of servers.slice(1)) await server.stop();
    }
  });
}
