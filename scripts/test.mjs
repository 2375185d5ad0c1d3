// Runs the unit, API and browser tests, or the one part that is named. Further arguments go to that part's runner.
import { existsSync } from "node:fs";
import { setUp } from "./setup/set-up.mjs";
import { bundle, generate, install, pages } from "./setup/steps.mjs";
import { runAloud, TOOLS } from "./setup/tools.mjs";

const NO_BROWSER = `No Chromium or Chrome was found.
Install one (apt install chromium, or npx playwright install chromium), or set CHROMIUM_PATH to its executable.`;

/**
 * @param {string[]} args
 * @param {boolean} required
 */
async function runBrowserTests(args, required) {
  const browser = (await import("./find-browser.mjs")).findBrowser();
  if (!browser) {
    console.error(`\nThe browser tests ${required ? "cannot run" : "were SKIPPED"}. ${NO_BROWSER}`);
    return required ? 1 : 0;
  }
  if (!existsSync(browser)) {
    console.error(`CHROMIUM_PATH names ${browser}, which does not exist.`);
    return 1;
  }
  return runAloud([TOOLS.playwright, "test", ...args]);
}

const [part, ...args] = process.argv.slice(2);
if (part && !["unit", "api", "e2e", "postgres", "upgrade", "upgrade-fixtures"].includes(part)) {
  console.error("To pass arguments, name the part: npm run test:unit, test:api or test:e2e -- ARGUMENTS");
  process.exit(1);
}
if ((part === "postgres" || part === "upgrade-fixtures") && !process.env.TEST_DATABASE_URL) {
  console.error("Set TEST_DATABASE_URL, or put .ci/with-postgres before this command to use a throwaway PostgreSQL.");
  process.exit(1);
}

await setUp(install, generate, ...(part === "unit" ? [] : [bundle, pages]));
if (part === "e2e") {
  process.exitCode = await runBrowserTests(args, true);
} else if (part) {
  const tags = part === "postgres" ? ["--tags-filter=postgres"] : [];
  process.exitCode = await runAloud([TOOLS.vitest, "run", "--project", part, ...tags, ...args], { TEST_PART: part });
} else {
  const codes = [await runAloud([TOOLS.vitest, "run"]), await runBrowserTests([], Boolean(process.env.CI))];
  process.exitCode = Math.max(...codes);
}
