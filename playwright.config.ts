import { defineConfig } from "@playwright/test";
import { findBrowser, findLightestBrowser } from "./scripts/find-browser.mjs";
import { TEST_WORKERS } from "./scripts/test-workers.mjs";

/** These specs show notifications, which only the whole browser can do. */
const WITH_NOTIFICATIONS = ["notices.spec.ts", "push-renewal.spec.ts"];

/** A test's page is closed too soon to gain from optimized code or a small heap. */
const SHORT_LIVED =
  "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32 --initial-old-space-size=400";

const launching = (executablePath?: string) => ({
  launchOptions: { executablePath, args: ["--disable-quic", SHORT_LIVED] },
});

// There is no `webServer`, because the fixtures in e2e/support start the servers.
export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  workers: TEST_WORKERS,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { screenshot: "only-on-failure" },
  projects: [
    { testMatch: WITH_NOTIFICATIONS, use: launching(findBrowser()) },
    { testIgnore: WITH_NOTIFICATIONS, use: launching(findLightestBrowser()) },
  ],
});
