import type { Services } from "../room/services";

export const SWEEP = "sweep-expired";

/** The job names no room, so nothing of an erased room lingers in the queue's tables. */
export function requestSweep({ jobs }: Pick<Services, "jobs">): void {
  jobs.requestChore(SWEEP);
}
