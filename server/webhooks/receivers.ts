import type { EndpointFormat } from "../platform/database/generated/client";

// What each kind of receiver means by a status. Pages import this file too.

export type HttpFormat = Exclude<EndpointFormat, "email">;

const GONE: Record<HttpFormat, number[]> = {
  json: [410],
  // Slack answers 403 for a revoked or forbidden webhook, 404 for a deleted one, and 410 for an archived channel.
  slack: [403, 404, 410],
  // Discord answers 401 for a wrong token and 404 for a deleted webhook, and bans a server that keeps calling.
  discord: [401, 404, 410],
  ntfy: [410],
  push: [404, 410],
};

/** Whether the status says that this address will never take anything again. */
export function meansGone(format: HttpFormat, status: number | null): boolean {
  return status !== null && GONE[format].includes(status);
}

/** Whether a service has permanently refused this one message. A failed `json` delivery is always retried. */
export function meansBadMessage(format: HttpFormat, status: number): boolean {
  return format !== "json" && (status === 400 || status === 413);
}

/** Whether to pause the whole endpoint. A service counts every failed request against the server that sent it. */
export function meansBackOff(format: HttpFormat, status: number | null): boolean {
  return format !== "json" || status === 429;
}
