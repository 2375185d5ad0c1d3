import type { TestServer } from "../../server/testing/server";

/** Times one call under a name, and gives its result. What a story does outside a step is not timed. */
export type Step = <Result>(name: string, call: () => Promise<Result>) => Promise<Result>;

/** What one kind of user does from start to end. It is played `rounds` times, each time in a new room. */
export interface Story {
  title: string;
  rounds: number;
  /** Makes whatever all the rounds share, and gives one round. */
  prepare: (server: TestServer) => Promise<(step: Step) => Promise<void>>;
}
