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
  swell: sample("Swelling", () => {
    const held = Buffer.alloc(400 * 2 ** 20, 1);
    spin();
    return held.length;
  }),
};
