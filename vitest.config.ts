import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const SOURCES = "{app,cli,components,scripts,server}/**";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    // Each worker runs servers of its own, at a few hundred megabytes each.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
    projects: [
      { extends: true, test: { name: "unit", include: [`${SOURCES}/*.test.{ts,tsx}`], exclude: ["**/*.api.test.ts"] } },
      { extends: true, test: { name: "api", include: [`${SOURCES}/*.api.test.ts`] } },
      { extends: true, test: { name: "upgrade", include: ["server/testing/upgrade/from-history.ts"] } },
    ],
  },
});
