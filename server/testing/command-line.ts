import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

/** The options of a test that runs many commands, each of which starts Node. */
export const SLOW = { timeout: 180_000 };

export const failed = (code, words) => ({ code, stderr: expect.stringContaining(words) });
export const printed = (words) => ({ code: 0, stdout: expect.stringContaining(words) });

/** Runs a program until it or the test ends. The promise also has the `child`, and what it has `printed()` so far. */
export function run(command, args, { input = "", env } = {}) {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void child.kill());
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.stdin.on("error", () => {}).end(input);
  const ended = once(child, "close").then(([code]) => ({
    code,
    ...output,
    get json() {
      if (!output.stdout) throw new Error(`The command printed no JSON, and exited with ${code}: ${output.stderr}`);
      return JSON.parse(output.stdout);
    },
  }));
  return Object.assign(ended, { child, printed: () => output.stdout });
}

/** The built `parlour` command, with a home of its own for the tests of a file. */
export function useCommandLine(server) {
  const parlour = (args, input) =>
    run(process.execPath, ["dist/parlour.mjs", ...args], {
      input,
      env: { PARLOUR_HOME: parlour.home, PARLOUR_URL: server.url },
    });
  beforeAll(async () => void (parlour.home = await mkdtemp(join(tmpdir(), "parlour-home-"))));
  afterAll(() => rm(parlour.home, { recursive: true }));
  parlour.pathOf = (name) => join(parlour.home, name);
  return parlour;
}
