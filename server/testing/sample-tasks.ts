import { writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { defineTask, type Task } from "../platform/background/task";
import { Refusal } from "../platform/refusal";

const sample = <Input, Output>(name: string, run: (input: Input) => Output, maxSeconds = 50): Task<Input, Output> =>
  defineTask({ name, hint: "Send less.", maxSeconds, maxMegabytes: 300, load: () => Promise.resolve(run) });

function spin(pidFile?: string): void {
  if (pidFile) writeFileSync(pidFile, String(process.pid));
  for (const end = Date.now() + 50_000; Date.now() < end;);
}

const kept: Buffer[] = [];

/** Keeps memory until the process holds this many megabytes, and returns the process's id. */
function growTo(megabytes: number): number {
  kept.push(Buffer.alloc(megabytes * 2 ** 20 - process.memoryUsage.rss(), 1));
  return process.pid;
}

/** Tasks that behave well or badly, for the tests of background processes. */
export const SAMPLE_TASKS = {
  reverse: sample("Reversing", (bytes: Uint8Array) => bytes.reverse()),
  describe: sample("Describing", () => ({ pid: process.pid, priority: getPriority(), env: { ...process.env } })),
  refuse: sample("Refusing", () => {
    throw new Refusal("file_damaged", "It is torn.", { field: "file" }, "Mend it.");
  }),
  fail: sample("Failing", () => JSON.parse("{") as unknown),
  spin: sample("Spinning", spin),
  overrun: sample("Overrunning", spin, 1),
  grow: { ...sample("Growing", growTo), maxMegabytes: 600 },
  swell: sample("Swelling", () => {
    const held = Buffer.alloc(400 * 2 ** 20, 1);
    spin();
    return held.length;
  }),
};
