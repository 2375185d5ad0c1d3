// This code runs in a background process.
import { getPriority, setPriority } from "node:os";
import { Worker } from "node:worker_threads";
import { isRefusal } from "../refusal";
import type { Outcome, Task, TaskCall, TaskReply } from "./task";

const MEGABYTE = 2 ** 20;
const LOWEST_PRIORITY = 19;
/** With this step the server gets three times the share of a busy core, and a task still ends in good time. */
const PRIORITY_STEP = 5;

/**
 * Kills the process when it holds too much memory or the server has gone. It has a thread of its own, because a task may
 * never yield. V8's own limit would not do, since it counts neither buffers nor an addon's memory.
 */
const WATCHDOG = `
  const { serverPid, maxMegabytes } = require("node:worker_threads").workerData;
  setInterval(() => {
    const isTooLarge = process.memoryUsage.rss() > Atomics.load(maxMegabytes, 0) * ${MEGABYTE};
    if (isTooLarge || process.ppid !== serverPid) process.kill(process.pid, "SIGKILL");
  }, 50);
`;

/** Prepares this process, and returns the function that answers the server's calls. */
export function serveTasks(tasks: Task<never, unknown>[]): (call: TaskCall) => Promise<TaskReply> {
  setPriority(Math.min(LOWEST_PRIORITY, getPriority() + PRIORITY_STEP));
  const maxMegabytes = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  Atomics.store(maxMegabytes, 0, Math.max(...tasks.map((task) => task.maxMegabytes)));
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: { serverPid: process.ppid, maxMegabytes } }).unref();

  return async ({ name, input }) => {
    const task = tasks.find((each) => each.name === name);
    if (!task) return { stack: `The task "${name}" is not listed in background-tasks.ts.`, megabytesHeld: 0 };
    Atomics.store(maxMegabytes, 0, task.maxMegabytes);
    const outcome = await outcomeOf(task, input);
    return { ...outcome, megabytesHeld: process.memoryUsage.rss() / MEGABYTE };
  };
}

async function outcomeOf(task: Task<never, unknown>, input: unknown): Promise<Outcome> {
  try {
    const run = await task.load();
    return { output: await run(input as never) };
  } catch (error) {
    if (!isRefusal(error)) return { stack: (error instanceof Error && error.stack) || String(error) };
    const { reason, message, details, hint } = error;
    return { refusal: { reason, message, details, hint } };
  }
}
