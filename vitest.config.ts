import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const FOLDERS = ["app", "bench", "cli", "components", "scripts", "server"];
const SOURCES = `{${FOLDERS.join()}}/**`;

/** PGlite is PostgreSQL with one connection and one locale. The SQL is the same, but races, faults and search may differ. */
const MAY_DIFFER = /postgres|\b(races?|racing|parallel|search)\b|^server\/faults\//i;
const isRepeated = (file: string) =>
  /\/database\/[^/]+\.test\.ts$/.test(file) ||
  (file.endsWith(".api.test.ts") && MAY_DIFFER.test(`${file} ${readFileSync(file, "utf8")}`));
const repeated = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`),
).filter(isRepeated);

/** Parts that run only when `scripts/test.mjs` names them. */
const EXTRAS = { postgres: repeated, upgrade: ["server/testing/upgrade/from-history.ts"] };

/** Inheriting from the root instead would also give each part its own `maxWorkers`, which no flag overrides. */
const part = (name: string, include: string[], exclude: string[] = []) => ({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    name,
    include,
    exclude,
    // A worker loads the harness and the reply schemas once, not for every file.
    isolate: false,
    restoreMocks: true,
    // Tests that open PGlite themselves end before optimizing it would pay.
    execArgv: ["--liftoff-only"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
  },
});

export default defineConfig({
  test: {
    // Each worker runs servers of its own, at a few hundred megabytes each, and often waits for them.
    maxWorkers: 3,
    projects: [
      part("unit", [`${SOURCES}/*.test.{ts,tsx}`], ["**/*.api.test.ts"]),
      part("api", [`${SOURCES}/*.api.test.ts`]),
      ...Object.entries(EXTRAS).flatMap(([name, files]) => (name === process.env.TEST_PART ? part(name, files) : [])),
    ],
  },
});
