import type { Reason } from "../refusal";
import type { RefusalDetails } from "../refusal-details";

/**
 * Work that is too slow, or needs too much memory, to run in the server. `server/background-tasks.ts` lists them all.
 * The input and the output are copied between processes, so they must be plain data, which may include a `Uint8Array`.
 */
export interface Task<Input, Output> {
  /** What the task does, as the subject of a sentence: "Reading this file". No two tasks have the same. */
  name: string;
  /** What the caller can do if the task passes its limit of time or memory. */
  hint: string;
  maxSeconds: number;
  /** The most that the whole process may hold, including what an addon allocates. */
  maxMegabytes: number;
  /** Uses `import()`, so that the code and its libraries are loaded only by the process that runs it. */
  load: () => Promise<(input: Input) => Output | Promise<Output>>;
}

/** Takes the types of a task's input and output from the function that it loads. */
export const defineTask = <Input, Output>(task: Task<Input, Output>): Task<Input, Output> => task;

export interface TaskCall {
  name: string;
  input: unknown;
}

type SentRefusal = { reason: Reason; message: string; details: RefusalDetails; hint: string };

/** `stack` is that of an error which the task did not expect. */
export type Outcome = { output: unknown } | { refusal: SentRefusal } | { stack: string };

export type TaskReply = Outcome & { megabytesHeld: number };
