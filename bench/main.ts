// npm run bench -- [PART…]. It measures on the embedded database, or on PostgreSQL if TEST_DATABASE_URL is set.
// npm run bench -- bargain [FILE…] measures the bargainer, with no server.
// npm run bench -- compare [--short] [--runs N] [--against FOLDER] measures Parlour beside ntfy and a bare Node server.
// npm run bench -- wide [WORD…] times every feature through each interface, or only the stories with such a title.
import { onPostgres } from "../server/testing/server";
import { benchBargain } from "./bargain/bargain";
import { compare } from "./compare/compare";
import { benchDoors } from "./doors";
import { benchFiles } from "./files";
import { benchGrowth } from "./growth";
import { benchIdle } from "./idle";
import { benchInstances } from "./instances";
import type { Table } from "./measure";
import { benchPdfs } from "./pdfs";
import { benchPhone } from "./phone";
import { benchShutdown } from "./shutdown";
import { soak } from "./soak";
import { benchStalls } from "./stalls";
import { benchViewer } from "./viewer";
import { benchWebhooks } from "./webhooks";
import { benchWide } from "./wide/wide";

const USUAL = {
  doors: benchDoors,
  webhooks: benchWebhooks,
  idle: benchIdle,
  shutdown: benchShutdown,
  viewer: benchViewer,
  phone: benchPhone,
  growth: benchGrowth,
  stalls: benchStalls,
  files: benchFiles,
  pdfs: benchPdfs,
  instances: benchInstances,
};
const PARTS: Record<string, () => Promise<Table>> = { ...USUAL, soak };

function print(title: string, table: Table, digits = 3): void {
  const rounded = JSON.stringify(table, (_, value: unknown) =>
    typeof value === "number" ? +value.toPrecision(digits) : value,
  );
  console.log(`\n${title}`);
  console.table(JSON.parse(rounded));
}

/** These parts take arguments of their own, so each runs alone. */
const ALONE: Record<string, (args: string[]) => Promise<void> | void> = {
  bargain(args) {
    for (const [title, table] of benchBargain(args)) print(title, table, 4);
  },
  wide: (args) => benchWide(args, print),
  async compare(args) {
    for (const [title, table] of await compare(args)) print(title, table);
  },
};

const asked = process.argv.slice(2);
for (const [name, run] of Object.entries(ALONE)) {
  if (!asked.includes(name)) continue;
  try {
    if (asked[0] !== name) throw new Error(`Run it alone: npm run bench -- ${name}`);
    await run(asked.slice(1));
    process.exit(0);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}

const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys({ ...PARTS, ...ALONE }).join(", ")}.`);
  process.exit(1);
}

for (const [name, run] of Object.entries(PARTS)) {
  if (!(asked.length > 0 ? asked.includes(name) : name in USUAL)) continue;
  print(`${name}, on ${onPostgres ? "PostgreSQL" : "the embedded database"}`, await run());
}
process.exit(0);
