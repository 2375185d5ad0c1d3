import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { TEST_WORKERS } from "./scripts/test-workers.mjs";

const SOURCES = "{app,bench,cli,components,scripts,server}/**";
const API_TESTS = `${SOURCES}/*.api.test.ts`;

/** These parts run only when `scripts/test.mjs` names them. */
const EXTRAS = {
  postgres: [API_TESTS, "server/platform/database/*.test.ts"],
  upgrade: ["server/testing/upgrade/from-stored-data.ts"],
  "upgrade-fixtures": ["server/testing/upgrade/write-fixtures.ts"],
};

const POSTGRES_TAG = {
  name: "postgres",
  description: "Runs on PostgreSQL too, because it has a race, a fault, a search or hand-written SQL.",
};

/** Inheriting from the root instead would also give each part its own `maxWorkers`, which no flag overrides. */
const part = (name: string, include: string[], exclude: string[] = []) => ({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    name,
    include,
    exclude,
    tags: [POSTGRES_TAG],
    // A worker loads the harness and starts its shared server once, not for every file.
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
    maxWorkers: TEST_WORKERS,
    projects: [
      part("unit", [`${SOURCES}/*.test.{ts,tsx}`], [API_TESTS]),
      part("api", [API_TESTS]),
      ...Object.entries(EXTRAS).flatMap(([name, files]) => (name === process.env.TEST_PART ? part(name, files) : [])),
    ],
  },
});
