import { availableParallelism, totalmem } from "node:os";

/** A worker runs a browser or several servers, at a few hundred megabytes each. */
const BYTES_PER_WORKER = 2 * 1024 ** 3;
const MOST_WORKERS = 8;
/** The servers of more workers would use up PostgreSQL's default of 100 connections. */
const MOST_WORKERS_ON_POSTGRES = 3;

/** How many test files run at once. It is one more than the cores, because a test often waits for a timer. */
export const TEST_WORKERS = Math.min(
  availableParallelism() + 1,
  Math.ceil(totalmem() / BYTES_PER_WORKER),
  process.env.TEST_DATABASE_URL ? MOST_WORKERS_ON_POSTGRES : MOST_WORKERS,
);
