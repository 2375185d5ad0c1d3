import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "./database/database";
import { isDiskFull } from "./database/failures";
import { Refusal } from "./refusal";
import { storageFull } from "./to-refusal";

const PATIENCE_MS = 2000;

/**
 * It stores nothing, but fails where a post would. The writes need a database that takes them, and a post's tables.
 * The series does not fit its memory and spills into a temporary file, so a full disk fails it.
 */
const PROBE = `
  UPDATE "Room" SET version = version WHERE false; UPDATE "Line" SET seq = seq WHERE false;
  SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 4000)`;

/** Null if the database takes too long for a check. */
export function ifInTime<Result>(answer: Promise<Result>): Promise<Result | null> {
  return Promise.race([answer, sleep(PATIENCE_MS, null, { ref: false })]);
}

export async function checkHealth(db: Database): Promise<{ ok: true }> {
  const answered = db.executeSql(PROBE).catch((error: unknown) => {
    if (isDiskFull(error)) throw storageFull();
  });
  // Posts share their commits, so one that hangs holds up all, whatever the other connections do.
  if ((await ifInTime(answered)) && db.longestWaitMs() < PATIENCE_MS) return { ok: true };
  throw new Refusal("unavailable", "The database does not answer.", { retryAfterSeconds: 2 });
}
