import type { Prisma, WebhookDelivery, WebhookEndpoint } from "../platform/database/generated/client";
import { WEBHOOK_LIMITS, WEBHOOK_TIMES } from "./limits";
import type { Attempt } from "./webhook.types";

/** How an attempt ended. It succeeded if `failure_category` is null. */
export interface Outcome extends Pick<Attempt, "failure_category" | "status_code" | "cause"> {
  retryAfterMs?: number;
  /** The endpoint's other deliveries should wait too, although the receiver named no delay. */
  backsOff?: boolean;
  /** Set if the receiver permanently refused this delivery, or everything from this endpoint. */
  ends?: "delivery" | "endpoint";
}

type Changes = Prisma.WebhookDeliveryUpdateManyMutationInput & { dueAt: Date | null };

const INTERRUPTED: Outcome = {
  failure_category: "network_error",
  status_code: null,
  cause: "The server stopped before the attempt had an outcome.",
};

export function attemptsOf({ attempts }: WebhookDelivery): Attempt[] {
  return attempts as Attempt[];
}

export function retryDeadlineOf({ createdAt }: WebhookDelivery): Date {
  return new Date(+createdAt + WEBHOOK_TIMES.retryWindowMs);
}

function settled(delivery: WebhookDelivery, { failure_category, status_code, cause }: Outcome, now: Date): Attempt[] {
  const status = failure_category ? "failed" : "delivered";
  const ending = { failure_category, status_code, cause, status, completed_at: now.toISOString() } as const;
  return attemptsOf(delivery).map((attempt) => (attempt.status === "sending" ? { ...attempt, ...ending } : attempt));
}

/** Returns the changes for a delivery that is due: it is leased for an attempt, postponed, or ended. */
export function beginAttempt(endpoint: WebhookEndpoint, delivery: WebhookDelivery, now: Date): Changes {
  const attempts = settled(delivery, INTERRUPTED, now);
  const ending = { attempts, dueAt: null, endedAt: now };
  if (!delivery.oneShot) {
    if (now >= retryDeadlineOf(delivery))
      return { ...ending, status: "failed", failureCategory: "retry_window_expired" };
    if (endpoint.disabledAt) return { ...ending, status: "cancelled" };
    const { quietUntil } = endpoint;
    if (quietUntil && quietUntil > now) {
      return { attempts, status: attempts.length > 0 ? "retrying" : "pending", dueAt: quietUntil };
    }
  }
  const attemptCount = delivery.attemptCount + 1;
  const attempt: Attempt = {
    attempt_number: attemptCount,
    attempted_at: now.toISOString(),
    completed_at: null,
    status: "sending",
    failure_category: null,
    status_code: null,
    cause: null,
  };
  return {
    status: "sending",
    attemptCount,
    attempts: [...attempts, attempt].slice(-WEBHOOK_LIMITS.keptAttempts),
    dueAt: new Date(+now + WEBHOOK_TIMES.leaseMs),
  };
}

export function cancelled(now: Date): Changes {
  return { status: "cancelled", dueAt: null, endedAt: now };
}

function delayAfter({ attemptCount }: WebhookDelivery, { retryAfterMs }: Outcome): number {
  const { firstRetryMs, soonestRetryMs, longestRetryMs } = WEBHOOK_TIMES;
  const doubled = (firstMs: number): number => Math.min(firstMs * 2 ** (attemptCount - 1), longestRetryMs);
  return retryAfterMs === undefined ? doubled(firstRetryMs) : Math.max(retryAfterMs, doubled(soonestRetryMs));
}

/** Unless the receiver names a delay, the pause is 30 s longer than the endpoint has been failing, so it doubles. */
function pauseAfter({ failureStartedAt }: WebhookEndpoint, { retryAfterMs, backsOff }: Outcome, now: Date): number {
  const { firstRetryMs, soonestRetryMs, longestRetryMs } = WEBHOOK_TIMES;
  if (retryAfterMs === undefined && !backsOff) return 0;
  const wantedMs = retryAfterMs ?? firstRetryMs + (+now - +(failureStartedAt ?? now));
  // The pause is capped, so that one reply cannot use up the retry window of later events.
  return Math.min(Math.max(wantedMs, soonestRetryMs), longestRetryMs);
}

export function endAttempt(endpoint: WebhookEndpoint, delivery: WebhookDelivery, outcome: Outcome, now: Date): Changes {
  const ending = {
    attempts: settled(delivery, outcome, now),
    failureCategory: outcome.failure_category,
    dueAt: null,
    endedAt: now,
  };
  if (!outcome.failure_category) return { ...ending, status: "delivered" };
  if (delivery.oneShot || outcome.ends) return { ...ending, status: "failed" };
  if (endpoint.disabledAt) return { ...ending, status: "cancelled" };
  const dueAt = new Date(+now + Math.max(delayAfter(delivery, outcome), pauseAfter(endpoint, outcome, now)));
  if (dueAt >= retryDeadlineOf(delivery))
    return { ...ending, status: "failed", failureCategory: "retry_window_expired" };
  return { ...ending, status: "retrying", dueAt, endedAt: null };
}

/** A failure that will not be retried does not start the countdown to disabling, since no retry could end it. */
export function healthAfter(
  endpoint: WebhookEndpoint,
  { oneShot }: WebhookDelivery,
  outcome: Outcome,
  now: Date,
): Prisma.WebhookEndpointUpdateManyMutationInput {
  const { failureStartedAt, quietUntil } = endpoint;
  if (!outcome.failure_category) {
    return { lastSuccessAt: now, failureStartedAt: null, ...(failureStartedAt && { recoveredAt: now }) };
  }
  const pauseMs = pauseAfter(endpoint, outcome, now);
  return {
    lastFailureAt: now,
    failureStartedAt: failureStartedAt ?? (oneShot || outcome.ends === "delivery" ? null : now),
    ...(pauseMs > 0 && { quietUntil: new Date(Math.max(+now + pauseMs, +(quietUntil ?? now))) }),
  };
}
