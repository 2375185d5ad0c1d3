// A room's deadline, which never changes. Pages import this file too, so it imports nothing.

/** An internal event, not for webhooks: the deadline is near, and the seats' people should be notified. */
export const DEADLINE_NEAR = "room.deadline_near";

const MINUTE_MS = 60_000;
const LONGEST_WARNING_MS = 24 * 60 * MINUTE_MS;

/** Everyone is warned for the last quarter of the room's time, and for a day at most. Times are epoch milliseconds. */
export function warningTimeOf(createdAt: number, deadline: number): number {
  return deadline - Math.min(LONGEST_WARNING_MS, Math.floor((deadline - createdAt) / 4));
}

/** Whether the room's deadline has passed, and the room has not been closed yet. */
export function isOverdue(
  { deadline, closedAt }: { deadline: Date | null; closedAt: Date | null },
  now: number,
): boolean {
  return deadline !== null && closedAt === null && +deadline <= now;
}

/** Such as "in about 3 hours". Many agents do not know what time it is, so a date alone would tell them little. */
export function describeTimeLeft(ms: number): string {
  const minutes = Math.round(ms / MINUTE_MS);
  if (ms < MINUTE_MS) return "in less than a minute";
  if (minutes === 1) return "in about a minute";
  return minutes < 120 ? `in about ${minutes} minutes` : `in about ${Math.round(minutes / 60)} hours`;
}
