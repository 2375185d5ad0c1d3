import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { getPriority, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SAMPLE_TASKS as TASKS } from "../../testing/sample-tasks";
import { Refusal } from "../refusal";
import { Background } from "./background";
import { FairQueue } from "./fair-queue";

const settings = { file: resolve("server/testing/sample-tasks-process.ts"), idleSeconds: 1 };
const background = new Background({ warn: () => undefined }, settings);

/** A process that has ended is listed with the state Z until its parent has noticed. */
const isRunning = (pid: number | string) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());

test("a task runs in a process of lower priority, without the server's secrets, which ends when it is idle", async () => {
  vi.stubEnv("DATABASE_URL", "secret");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect([...(await background.run(TASKS.reverse, "a", Uint8Array.of(1, 2, 3)))]).toEqual([3, 2, 1]);
  const refusal: unknown = await background.run(TASKS.refuse, "a", null).catch((error: unknown) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect(refusal).toMatchObject({ status: 422, message: "It is torn.", details: { field: "file" }, hint: "Mend it." });
  await expect(background.run(TASKS.fail, "a", null)).rejects.toThrow(/A background task failed: SyntaxError/);

  const { pid, priority, env } = await background.run(TASKS.describe, "a", null);
  expect(pid).not.toBe(process.pid);
  expect(priority).toBe(Math.min(19, getPriority() + 5));
  expect(env).not.toHaveProperty("DATABASE_URL");
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("a task that passes its limit of time or memory is stopped, and the next one runs", async () => {
  await expect(background.run(TASKS.overrun, "a", undefined)).rejects.toMatchObject({
    reason: "too_demanding",
    message: "Overrunning took more than 1 seconds.",
    hint: "Send less.",
  });
  await expect(background.run(TASKS.swell, "a", null)).rejects.toMatchObject({
    reason: "too_demanding",
    message: expect.stringContaining("300 MB") as string,
  });
  expect([...(await background.run(TASKS.reverse, "a", Uint8Array.of(1, 2)))]).toEqual([2, 1]);
});

test("a process is kept after a task the size of a 50-page PDF, and ended after a larger one", async () => {
  const patient = new Background({ warn: () => undefined }, { ...settings, idleSeconds: 50 });
  const pid = await patient.run(TASKS.grow, "a", 330);
  expect(await patient.run(TASKS.grow, "a", 450)).toBe(pid);
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("a process that is busy ends when its server is killed", async () => {
  const folder = mkdtempSync(join(tmpdir(), "parlour-background-"));
  const pidFile = join(folder, "pid");
  const script = `
    import { Background } from "./server/platform/background/background.ts";
    import { SAMPLE_TASKS } from "./server/testing/sample-tasks.ts";
    setTimeout(() => {}, 50_000);
    await new Background(console, ${JSON.stringify(settings)}).run(SAMPLE_TASKS.spin, "a", ${JSON.stringify(pidFile)});`;
  const server = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
  onTestFinished(() => {
    server.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  });
  await expect.poll(() => isRunning(readFileSync(pidFile, "utf8"))).toBe(true);
  server.kill("SIGKILL");
  await expect.poll(() => isRunning(readFileSync(pidFile, "utf8"))).toBe(false);
});

const LIMITS = { maxWaiting: 4, maxWaitingPerClient: 2, maxWaitSeconds: 50 };

test("clients take turns, and a full queue refuses", async () => {
  const queue = new FairQueue(["worker"], LIMITS);
  const started: string[] = [];
  const runs = ["a", "a", "a", "a", "b", "c", "d"].map((client) =>
    queue
      .run(client, () => Promise.resolve(started.push(client)))
      .then(
        () => "done",
        (refusal: Refusal) => refusal.reason,
      ),
  );
  expect(await Promise.all(runs)).toEqual(["done", "done", "done", "server_busy", "done", "done", "server_busy"]);
  expect(started).toEqual(["a", "b", "c", "a", "a"]);
});

test("one client leaves the second worker to others, and nobody waits for ever", async () => {
  const queue = new FairQueue([1, 2], { ...LIMITS, maxWaitSeconds: 0.01 });
  void queue.run("a", () => new Promise(() => undefined));
  const second = queue.run("a", () => Promise.resolve("ran"));
  expect(await queue.run("b", () => Promise.resolve("ran"))).toBe("ran");
  await expect(second).rejects.toMatchObject({ reason: "server_busy", details: { retryAfterSeconds: 5 } });
});
