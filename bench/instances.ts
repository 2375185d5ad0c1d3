import { metricsOf } from "../server/testing/metrics";
import { onPostgres, startServer, type TestServer } from "../server/testing/server";
import { call, openPair, TEXT } from "./client";
import { percentile, timed, times, withServer, type Table } from "./measure";

const PAIRS = 64;
const TURNS = 100;
/** The first runs are not counted, because a new instance spends them on compiling its code. */
const [WARMING_RUNS, RUNS] = [2, 3];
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

/** What the instances together have used so far. PostgreSQL's own CPU time is not counted. */
async function spentBy(servers: TestServer[]): Promise<Pick<Run, "cpuMs" | "roundTrips">> {
  const metrics = await Promise.all(servers.map(metricsOf));
  const sumOf = (name: string): number => metrics.reduce((sum, each) => sum + (each[name] ?? NaN), 0);
  return { cpuMs: sumOf("process_cpu_seconds_total") * 1000, roundTrips: sumOf("parlour_database_round_trips_total") };
}

interface Run {
  turnsASecond: number;
  cpuMs: number;
  roundTrips: number;
}

async function converse(servers: TestServer[]): Promise<Run> {
  const pairs = await times(PAIRS, (index) => splitPair(servers, index, TURNS));
  const before = await spentBy(servers);
  const ms = await timed(() => Promise.all(pairs.map((play) => play())));
  const after = await spentBy(servers);
  const turns = PAIRS * TURNS;
  return {
    turnsASecond: (turns * 1000) / ms,
    cpuMs: (after.cpuMs - before.cpuMs) / turns,
    roundTrips: (after.roundTrips - before.roundTrips) / turns,
  };
}

async function medianRun(servers: TestServer[]): Promise<Run> {
  const runs: Run[] = [];
  while (runs.length < WARMING_RUNS + RUNS) runs.push(await converse(servers));
  const median = (figure: keyof Run): number =>
    percentile(
      runs.slice(WARMING_RUNS).map((run) => run[figure]),
      0.5,
    );
  return { turnsASecond: median("turnsASecond"), cpuMs: median("cpuMs"), roundTrips: median("roundTrips") };
}

/** The same load on one, two and three instances. The embedded database takes only one. */
export function benchInstances(): Promise<Table> {
  return withServer(ENV, async (first) => {
    const servers = [first];
    const table: Table = {};
    let cpuMsAlone: number | undefined;
    try {
      for (let count = 1; count <= (onPostgres ? MOST_INSTANCES : 1); count++) {
        if (count > 1) servers.push(await startServer({ env: ENV, optimized: true, alongside: first }));
        const { turnsASecond, cpuMs, roundTrips } = await medianRun(servers);
        cpuMsAlone ??= cpuMs;
        table[count] = {
          "turns a second": turnsASecond,
          "round trips for a turn": roundTrips,
          "the instances' CPU for a turn (ms)": cpuMs,
          "as a multiple of one instance's": cpuMs / cpuMsAlone,
        };
      }
      return table;
    } finally {
      for (const server of servers.slice(1)) await server.stop();
    }
  });
}
