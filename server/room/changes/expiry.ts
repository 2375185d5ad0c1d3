import type { Room } from "../room-state";

/** The job that closes rooms at their deadlines, and erases expired ones. */
export const SWEEP_JOB = "sweep";

export const DAY_SECONDS = 86_400;

/** Starts a full window from now, so that changing the window never erases a quiet room at once. */
export function expiringAfter(ttlSeconds: number, now: Date): Partial<Omit<Room, "terms">> {
  const expiresAt = new Date(+now + ttlSeconds * 1000);
  return { ttlSeconds, expiresAt, sweepAt: expiresAt };
}

export function windowColumnsOf(days: number | null, now: Date): Partial<Omit<Room, "terms">> {
  return days === null ? { sweepAt: null } : expiringAfter(days * DAY_SECONDS, now);
}
