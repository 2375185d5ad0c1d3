import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { onPostgres } from "../../server/testing/server";
import { percentile, type Table } from "../measure";
import { bareNode, ntfy, parlour, type Start } from "./servers";
import { FULL, measure, SHORT, type Sizes } from "./workloads";

const OPTIONS = { short: { type: "boolean" }, runs: { type: "string" }, against: { type: "string" } } as const;
const OURS = "Parlour";
const DEADLINE_MINUTES = 10;

async function measureFresh(name: string, start: Start, sizes: Sizes): Promise<Record<string, number>> {
  const server = await start();
  const deadline = sleep(DEADLINE_MINUTES * 60_000, undefined, { ref: false });
  try {
    const figures = await Promise.race([measure(server, sizes), deadline]);
    if (!figures) throw new Error(`${name} did not finish within ${DEADLINE_MINUTES} minutes.`);
    return figures;
  } finally {
    await server.stop();
  }
}

/** Makes one table of several runs. Each cell is the median of what `read` takes from each run's row. */
function medianTable(runs: Table[], columns: string[], read: (row: Table[string], column: string) => number): Table {
  const table: Table = {};
  for (const row of Object.keys(runs[0] ?? {})) {
    for (const column of columns) {
      const values = runs.map((run) => read(run[row] ?? {}, column));
      (table[row] ??= {})[column] = percentile(values, 0.5);
    }
  }
  return table;
}

/** Measures each server on the same work. They take turns within a run, so that a slow spell falls on all alike. */
export async function compare(args: string[]): Promise<[title: string, Table][]> {
  const { short, against, runs: asked = short ? "1" : "3" } = parseArgs({ args, options: OPTIONS }).values;
  if (!/^[1-9]\d*$/.test(asked)) throw new Error(`--runs takes a whole number from 1, not "${asked}".`);
  const servers: Record<string, Start> = {
    [OURS]: parlour(resolve()),
    // npm has moved to the project's root, and INIT_CWD is where the user typed the path.
    ...(against && { "other build": parlour(resolve(process.env.INIT_CWD ?? "", against)) }),
    ntfy: ntfy(),
    "bare Node": bareNode(),
  };

  console.log(`The servers' files go in ${tmpdir()}. If that is in memory, syncs cost nothing: set TMPDIR to a disk.`);
  const runs: Table[] = [];
  while (runs.length < Number(asked)) {
    const run: Table = {};
    // Every other run goes backwards, so that no server is always the first.
    const entries = Object.entries(servers);
    for (const [name, start] of runs.length % 2 === 0 ? entries : entries.toReversed()) {
      console.log(`Run ${runs.length + 1} of ${asked}: ${name}`);
      const figures = await measureFresh(name, start, short ? SHORT : FULL);
      for (const [row, figure] of Object.entries(figures)) (run[row] ??= {})[name] = figure;
    }
    runs.push(run);
  }

  const names = Object.keys(servers);
  const others = names.filter((name) => name !== OURS);
  return [
    [
      `compare, on ${onPostgres ? "PostgreSQL" : "the embedded database"}: the median of each server's runs`,
      medianTable(runs, names, (row, name) => row[name] ?? NaN),
    ],
    [
      "Parlour's figure divided by each other server's: the median of the runs' own ratios",
      medianTable(runs, others, (row, name) => (row[OURS] ?? NaN) / (row[name] ?? NaN)),
    ],
  ];
}
