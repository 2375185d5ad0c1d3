import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "./database/database";
import { isDiskFull } from "./database/failures";
import { Refusal } from "./refusal";
import { storageFull } from "./to-refusal";

const HEALTH_TIMEOUT_MS = 2000;

/**
 * This query stores nothing, but fails whenever a post would. The updates need a writable database and a post's tables.
 * The series overflows `work_mem` into a temporary file, which fails on a full disk.
 */
const PROBE = `
  UPDATE "Room" SET version = version WHERE false; UPDATE "Line" SET seq = seq WHERE false;
  SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 4000)`;

/** Resolves to null if the database takes too long for a health check. */
export function withHealthTimeout<Result>(answer: Promise<Result>): Promise<Result | null> {
  return Promise.race([answer, sleep(HEALTH_TIMEOUT_MS, null, { ref: false })]);
}

export async function checkHealth(db: Database): Promise<{ ok: true }> {
  const answered = db.executeSql(PROBE).catch((error: unknown) => {
    if (isDiskFull(error)) throw storageFull();
  });
  // Posts share their commits, so one hanging statement blocks them all, even if other connections answer.
  if ((await withHealthTimeout(answered)) && db.longestWaitMs() < HEALTH_TIMEOUT_MS) return { ok: true };
  throw new Refusal("unavailable", "The database does not answer.", { retryAfterSeconds: 2 });
}
